unit_support = static_library('unit', 'unit.c', dependencies: [core, cmocka])

unit_tests = [
  'assets',
  'bindings',
  'control',
  'desk',
  'governor',
  'hours',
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
  program = executable('test-' + name, 'test_' + name + '.c', link_with: unit_support, dependencies: [core, cmocka, dependency('threads')])
  test(name, program, suite: 'unit', timeout: 300)
endforeach
