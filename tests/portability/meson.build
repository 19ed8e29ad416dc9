# compilers.py builds these for arm64. The native build gives them the same warnings and lint as the rest.
executable('link-programs', 'link_programs.c', dependencies: deps)
executable('draw-program', 'draw_program.c', dependencies: deps)
shared_module('fake-v3d', 'fake_v3d.c', name_prefix: '', dependencies: deps)
shared_module('peak-memory', 'peak_memory.c', name_prefix: '', dependencies: deps)

executable('try-limits', 'try_limits.c', dependencies: deps)
shared_module(
  'pi-limits',
  ['limits/answers.c', 'limits/draws.c', 'limits/programs.c', 'limits/textures.c'],
  name_prefix: '',
  dependencies: deps,
)
