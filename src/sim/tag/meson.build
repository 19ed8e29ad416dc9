sources += files('grid.c', 'passes.c', 'resize.c', 'step_block.c', 'tag.c')
