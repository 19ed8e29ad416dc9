sources += files('boids.c', 'obstacles.c')
