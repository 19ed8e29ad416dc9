unit_tests += {
  'midi_ports': files('test_midi_ports.c'),
  'osc': files('test_osc.c'),
}
