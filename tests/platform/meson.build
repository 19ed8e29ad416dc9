foreach name : ['cadence', 'capabilities', 'choose', 'midi_decoder', 'pacer', 'screens', 'waiting']
  program = executable(
    'test-' + name,
    'test_' + name + '.c',
    include_directories: '../unit',
    dependencies: [core, cmocka],
  )
  test(name, program, suite: 'unit')
endforeach
