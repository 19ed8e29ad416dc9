sources += files(
  'calibration.c',
  'census.c',
  'deck.c',
  'governor.c',
  'governor_file.c',
  'loader.c',
  'player.c',
  'recast.c',
  'rehearsal.c',
  'stage.c',
  'wall.c',
)
