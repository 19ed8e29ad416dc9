sources += files(
  'access.c',
  'clock.c',
  'doctor.c',
  'findings.c',
  'graphics.c',
  'picture.c',
  'playlist.c',
  'service.c',
)
