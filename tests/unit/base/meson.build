unit_tests += {
  'nearest': files('test_nearest.c'),
}
