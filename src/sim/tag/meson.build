sources += files('step_block.c', 'tag.c')
