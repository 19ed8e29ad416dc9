sources += files('canvas.c', 'palette.c', 'present.c')
