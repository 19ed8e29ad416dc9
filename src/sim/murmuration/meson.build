sources += files('bird_count.c', 'dump.c', 'environment.c', 'flight_path.c', 'murmuration.c')
