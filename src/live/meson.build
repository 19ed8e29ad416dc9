sources += files('commands.c', 'live.c', 'reloader.c', 'service.c', 'snapshot.c', 'timetable.c')
