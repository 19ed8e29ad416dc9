sources += files('control.c', 'drift.c', 'knob.c')
