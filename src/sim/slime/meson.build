sources += files('params.c', 'raster.c', 'slime.c', 'step_block.c')
