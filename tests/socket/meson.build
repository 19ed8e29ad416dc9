test(
  'server',
  executable(
    'test-server',
    'test_server.c',
    include_directories: '../unit',
    link_with: unit_support,
    dependencies: [core, cmocka],
  ),
  suite: 'unit',
  timeout: 300,
)
