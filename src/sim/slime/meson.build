sources += files('slime.c')
