sources += files('boids.c', 'obstacles.c', 'passes.c', 'step_block.c')
