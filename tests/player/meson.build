# The linker sends these calls through spies.c.
spied = [
  'calloc',
  'deck_health',
  'deck_reseed',
  'glCreateProgram',
  'glDeleteBuffers',
  'glDeleteProgram',
  'glDeleteSync',
  'glDeleteTextures',
  'glFenceSync',
  'glGenBuffers',
  'glGenTextures',
  'glLinkProgram',
  'malloc',
  'realloc',
  'reallocarray',
  'strdup',
]
wraps = []
foreach name : spied
  wraps += '-Wl,--wrap=' + name
endforeach

test_player = executable(
  'test-player',
  ['test_player.c', 'booth.c', 'spies.c'],
  include_directories: '../unit',
  link_with: unit_support,
  link_args: wraps,
  dependencies: [core, cmocka],
)
test('player', test_player, suite: 'gpu-slow', timeout: 600)
test('transitions', test_player, args: '10000', suite: 'long', timeout: 7200, verbose: true)

test_resize = executable(
  'test-resize',
  ['test_resize.c', 'booth.c'],
  include_directories: '../unit',
  link_with: unit_support,
  dependencies: [core, cmocka],
)
test('resize', test_resize, suite: 'gpu-slow', timeout: 600)

test_reload = executable(
  'test-reload',
  ['test_reload.c', 'booth.c'],
  include_directories: '../unit',
  link_with: unit_support,
  dependencies: [core, cmocka],
)
test('reload', test_reload, suite: 'gpu-slow', timeout: 600)

test_file = executable(
  'test-file',
  'test_file.c',
  include_directories: '../unit',
  link_with: unit_support,
  dependencies: [core, cmocka],
)
test('file', test_file, suite: meson.is_cross_build() ? 'unit-slow' : 'unit', timeout: 300)
