sources += files('passes.c', 'slime.c', 'step_block.c')
