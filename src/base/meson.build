sources += files('embed.c', 'log.c', 'param.c')
