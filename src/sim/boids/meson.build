sources += files(
  'boids.c',
  'draw.c',
  'grid.c',
  'obstacles.c',
  'passes.c',
  'resize.c',
  'step_block.c',
)
