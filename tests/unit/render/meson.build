unit_tests += {
  'font': files('test_font.c'),
}
