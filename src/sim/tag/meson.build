sources += files('tag.c')
