unit_tests += {
  'assets': files('test_assets.c'),
  'bindings': files('test_bindings.c'),
  'learned_edit': files('test_learned_edit.c'),
  'loading': files('test_loading.c'),
  'mistakes': files('test_mistakes.c'),
  'presets': files('test_presets.c'),
  'print': files('test_print.c'),
  'sections': files('test_sections.c'),
  'settings_json': files('test_settings_json.c'),
  'signals': files('test_signals.c'),
  'syntax': files('test_syntax.c'),
}
