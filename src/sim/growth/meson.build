sources += files('dump.c', 'growth.c', 'plan.c', 'raster.c', 'state.c')
