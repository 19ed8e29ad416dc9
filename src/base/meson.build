sources += files('arena.c', 'embed.c', 'errand.c', 'file.c', 'layout.c', 'json.c', 'log.c', 'loop.c', 'nearest.c', 'param.c', 'projection.c', 'quality.c')
