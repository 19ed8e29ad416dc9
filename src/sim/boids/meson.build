sources += files('boids.c', 'obstacles.c', 'raster.c', 'step_block.c')
