sources += files('canvas.c', 'font.c', 'health.c', 'limiter.c', 'overlay.c', 'overlay_sheet.c', 'palette.c', 'pattern.c', 'present.c', 'screen.c')
