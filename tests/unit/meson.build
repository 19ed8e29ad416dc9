unit_support = static_library('unit', 'unit.c', dependencies: [core, cmocka])

foreach name : run_command('sh', '-c', 'cd "$MESON_SOURCE_ROOT/$MESON_SUBDIR" && ls test_*.c | cut -c6- | cut -d. -f1', check: true).stdout().split()
  program = executable('test-' + name, 'test_' + name + '.c', link_with: unit_support, dependencies: [core, cmocka, dependency('threads')])
  test(name, program, suite: 'unit', timeout: 300)
endforeach
