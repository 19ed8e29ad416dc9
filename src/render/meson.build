sources += files(
  'canvas.c',
  'composite.c',
  'draw_list.c',
  'font.c',
  'glow.c',
  'health.c',
  'limiter.c',
  'overlay.c',
  'palette.c',
  'pattern.c',
  'present.c',
  'screen.c',
)
