sources += files('murmuration.c', 'route.c')
