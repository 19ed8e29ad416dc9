unit_tests += {
  'governor': files('test_governor.c'),
  'governor-raster': files('test_governor_raster.c'),
  'hangs': files('test_hangs.c'),
  'layout': files('test_layout.c'),
}
