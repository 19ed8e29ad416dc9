sources += files('dump.c', 'environment.c', 'flight_path.c', 'murmuration.c')
