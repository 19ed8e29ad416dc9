sources += files(
  'layout.c',
  'projection.c',
)
