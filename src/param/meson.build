sources += files(
  'param.c',
)
