platform_tests = [
  'cadence',
  'capabilities',
  'choose',
  'commits',
  'midi_decoder',
  'orientation',
  'pacer',
  'screens',
  'waiting',
  'wall_clock',
]
foreach name : platform_tests
  program = executable(
    'test-' + name,
    'test_' + name + '.c',
    include_directories: '../unit',
    link_with: unit_support,
    dependencies: [core, cmocka],
  )
  test(name, program, suite: 'unit')
endforeach
