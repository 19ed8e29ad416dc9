unit_support = static_library('unit', 'unit.c', dependencies: [core, cmocka])

unit_tests = [
  'aligner',
  'assets',
  'bindings',
  'control',
  'desk',
  'governor',
  'hours',
  'layout',
  'learning',
  'lettering',
  'loading',
  'macros',
  'menu',
  'mistakes',
  'modulation',
  'nearest',
  'osc',
  'presets',
  'print',
  'profiles',
  'revision',
  'routing',
  'sections',
  'sequencer',
  'signals',
  'sound',
  'sync',
  'syntax',
  'tempo',
  'timeline',
]
foreach name : unit_tests
  program = executable('test-' + name, 'test_' + name + '.c', c_args: meson.is_cross_build() ? ['-DEMULATED'] : [], link_with: unit_support, dependencies: [core, cmocka])
  test(name, program, suite: 'unit', timeout: 300)
endforeach
