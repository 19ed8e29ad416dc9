unit_support = static_library('unit', 'unit.c', dependencies: [core, cmocka])

foreach name : ['assets', 'control', 'nearest', 'presets', 'print', 'sections', 'sequencer', 'syntax']
  program = executable('test-' + name, 'test_' + name + '.c', link_with: unit_support, dependencies: [core, cmocka])
  test(name, program, suite: 'unit', timeout: 300)
endforeach
