sources += files('capabilities.c', 'evdev.c', 'evdev_device.c', 'midi.c', 'midi_decoder.c')
sources += files('connection.c', 'endpoint.c', 'request.c', 'server.c')
