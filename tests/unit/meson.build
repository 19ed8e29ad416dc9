unit_support = static_library('unit', 'unit.c', dependencies: [core, cmocka])

unit_tests = [
  'aligner',
  'assets',
  'bindings',
  'control',
  'desk',
  'governor',
  'hangs',
  'hours',
  'layout',
  'learned_edit',
  'learning',
  'lettering',
  'loading',
  'macros',
  'menu',
  'midi_ports',
  'mistakes',
  'modulation',
  'nearest',
  'osc',
  'presets',
  'print',
  'profiles',
  'revision',
  'routing',
  'saved_look',
  'sections',
  'sequencer',
  'signals',
  'sound',
  'sync',
  'syntax',
  'tempo',
  'timeline',
]
# These play hours of a show or sweep many inputs, which takes minutes under emulation.
sweeps = ['desk', 'governor', 'hours', 'mistakes', 'routing', 'sync']
foreach name : unit_tests
  program = executable('test-' + name, 'test_' + name + '.c', c_args: meson.is_cross_build() ? ['-DEMULATED'] : [], link_with: unit_support, dependencies: [core, cmocka])
  suite = meson.is_cross_build() and name in sweeps ? 'unit-slow' : 'unit'
  test(name, program, suite: suite, timeout: 600)
endforeach
