# v3d.py builds this for arm64. The native build gives it the same warnings and lint as the rest.
executable('link-programs', 'link_programs.c', dependencies: deps)
