sources += files(
  'brackets.c',
  'document.c',
  'encoding.c',
  'lexer.c',
  'names.c',
  'normalise.c',
  'report.c',
  'script.c',
  'text.c',
)
