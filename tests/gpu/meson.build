executable('export-shaders', 'export_shaders.c', dependencies: core)

# Shaders that only tests run. They are compiled in, so that a test can be copied to another GPU.
probe_table = custom_target(
  'probes',
  output: 'probes.c',
  command: [find_program('../../tools/embed.py'), '@OUTPUT@', meson.current_source_dir(), 'probes'],
  build_always_stale: true,
)
probes = static_library(
  'probes',
  probe_table,
  c_args: '-Dembedded_files=probe_files',
  include_directories: include,
)
gpu_fixture = static_library(
  'fixture',
  ['probe.c', 'fixture.c'],
  include_directories: '../unit',
  link_with: probes,
  dependencies: [core, cmocka],
)

# A benchmark: see docs/performance.md.
executable(
  'bench-knobs',
  ['bench_knobs.c', 'rewind.c', 'deck_fixture.c'],
  include_directories: '../unit',
  link_with: gpu_fixture,
  dependencies: [core, cmocka],
)

executable(
  'bench-compile',
  'bench_compile.c',
  include_directories: '../unit',
  link_with: gpu_fixture,
  dependencies: [core, cmocka],
)

test_programs = executable(
  'test-programs',
  'test_programs.c',
  include_directories: '../unit',
  link_args: ['-Wl,--wrap=glLinkProgram', '-Wl,--wrap=eglCreateContext'],
  dependencies: [core, cmocka],
)
test('programs', test_programs, suite: 'gpu', timeout: 300)

test_probing = executable(
  'test-probing',
  'test_probing.c',
  include_directories: '../unit',
  link_with: [gpu_fixture, unit_support],
  link_args: '-Wl,--wrap=clock_gettime',
  dependencies: [core, cmocka],
)
test('probing', test_probing, suite: 'gpu', timeout: 300)

gpu_tests = {
  'boids': ['boids_reference.c'],
  'calm': ['deck_fixture.c'],
  'deck_resize': ['deck_fixture.c'],
  'grid': [],
  'growth': ['growth_reference.c'],
  'growth_resize': ['growth_reference.c'],
  'health': ['deck_fixture.c'],
  'layers': [],
  'limiter': ['limiter_reference.c'],
  'meter': [],
  'murmuration': ['murmuration_reference.c'],
  'murmuration_resize': ['murmuration_reference.c'],
  'overlay': [],
  'palette': [],
  'control_effects': ['rewind.c', 'deck_fixture.c', 'sweep.c'],
  'present': [],
  'parameter_ranges': ['rewind.c', 'deck_fixture.c'],
  'resize_2d': [],
  'scan': [],
  'slime': ['slime_reference.c'],
  'tag': ['tag_reference.c'],
  'views': [],
  'fast_paths': ['deck_fixture.c'],
  'pass_textures': ['deck_fixture.c'],
  'transfer': [],
  'traffic': ['deck_fixture.c'],
}
foreach name, references : gpu_tests
  program = executable(
    'test-' + name,
    'test_' + name + '.c',
    references,
    include_directories: '../unit',
    link_with: [gpu_fixture, unit_support],
    dependencies: [core, cmocka],
  )
  if name == 'control_effects'
    test(name, program, args: ['--brief', 'mycelium', 'voronoi'], suite: 'gpu-slow', timeout: 600)
    test('control_effects-all', program, args: 'all', suite: 'long', timeout: 3600)
  elif name in ['calm', 'parameter_ranges']
    test(name, program, suite: 'long', timeout: 3600)
  else
    slow = name in ['growth', 'health', 'murmuration'] or name.endswith('_resize')
    test(name, program, suite: slow ? 'gpu-slow' : 'gpu', timeout: 300)
  endif
endforeach
