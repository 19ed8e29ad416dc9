sources += files('census.c', 'deck.c', 'loader.c', 'player.c', 'stage.c', 'wall.c')
