sources += files('dump.c', 'growth.c', 'plan.c')
