sources += files('slime.c', 'step_block.c')
