sources += files('embed.c', 'log.c', 'param.c')
sources += files('loop.c')
sources += files('arena.c', 'nearest.c')
