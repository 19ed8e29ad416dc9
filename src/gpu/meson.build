sources += files('compute.c', 'context.c', 'grid.c', 'pool.c', 'profile.c', 'program.c', 'readback.c', 'scan.c', 'shader_dir.c', 'source.c', 'spares.c', 'target.c', 'timer.c', 'traffic.c', 'usage.c')
