sources += files('passes.c', 'resize.c', 'slime.c', 'step_block.c')
