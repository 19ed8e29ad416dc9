unit_support = static_library('unit', 'unit.c', dependencies: [core, cmocka])

foreach name : ['assets', 'control', 'hours', 'loading', 'mistakes', 'nearest', 'presets', 'print', 'sections', 'sequencer', 'syntax']
  program = executable('test-' + name, 'test_' + name + '.c', link_with: unit_support, dependencies: [core, cmocka, dependency('threads')])
  test(name, program, suite: 'unit', timeout: 300)
endforeach
