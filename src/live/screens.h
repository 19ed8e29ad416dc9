/* Works out which screens and modes to ask the output for, and tells the player what it got. */
#pragma once

#include "output/window/window.h"
#include "player/player.h"

/* The command line's choices. */
struct screen_options {
	struct display_config display; /* whatever is set here overrides the playlist */
	/*
	 * The window's size, or 0. With no window it is a mode, which beats the playlist's but loses to
	 * the one in `display`.
	 */
	int width, height;
	int screen; /* as in struct player_config */
	bool offscreen;
	const struct window_system *windows; /* NULL unless the output is a window */
};

/*
 * Returns the playlist's `display` with the options applied, and with no mode larger than
 * `pixels_max` unless that is 0. The result may point into `storage`.
 */
struct display_config screens_choose(const struct screen_options *options,
	const struct display_config *playlist, int pixels_max,
	struct screen_config storage[SCREENS_MAX]);

/* Attaches the player to the output's GPU and screens. Logs why and returns false on failure. */
bool screens_attach(struct player *player, const struct output_info *info);
/* Call each frame, as screens come, go and turn. Logs why and returns false on failure. */
bool screens_update(struct player *player, const struct output_info *info);
