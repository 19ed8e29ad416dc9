sources += files('boids.c', 'obstacles.c', 'step_block.c')
