sources += files('deck.c', 'loader.c', 'player.c', 'stage.c')
