sources += files('passes.c', 'tag.c')
