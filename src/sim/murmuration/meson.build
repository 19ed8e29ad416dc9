sources += files(
  'bird_count.c',
  'environment.c',
  'flight_path.c',
  'murmuration.c',
  'raster_draw.c',
  'trails.c',
)
