unit_tests += {
  'governor': files('test_governor.c'),
  'hangs': files('test_hangs.c'),
  'layout': files('test_layout.c'),
}
