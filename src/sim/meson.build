sources += files('registry.c', 'slime/params.c')
