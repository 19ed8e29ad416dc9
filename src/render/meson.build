sources += files(
  'canvas.c',
  'draw_list.c',
  'font.c',
  'health.c',
  'limiter.c',
  'overlay.c',
  'palette.c',
  'pattern.c',
  'present.c',
  'screen.c',
)
