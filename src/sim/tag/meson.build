sources += files('raster.c', 'state.c', 'step_block.c', 'tag.c')
