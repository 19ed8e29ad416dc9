unit_tests += {
  'lettering': files('test_lettering.c'),
}
