sources += files('canvas.c', 'health.c', 'limiter.c', 'palette.c', 'present.c')
