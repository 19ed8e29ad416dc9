sources += files('arena.c', 'embed.c', 'errand.c', 'file.c', 'log.c', 'loop.c', 'nearest.c', 'param.c', 'quality.c')
