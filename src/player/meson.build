sources += files(
  'census.c',
  'deck.c',
  'governor.c',
  'governor_file.c',
  'loader.c',
  'player.c',
  'stage.c',
  'wall.c',
)
