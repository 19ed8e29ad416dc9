/* What a playlist or the command line asks of the display. Zero or NULL means "choose for me". */
#pragma once

#include <stdbool.h>

/* The levels sent down the cable: 0..255, or a television's 16..235. */
enum rgb_range {
	RGB_RANGE_AUTO,
	RGB_RANGE_FULL,
	RGB_RANGE_LIMITED,
};

struct display_config {
	const char *card; /* such as "/dev/dri/card1" */
	const char *connector; /* such as "HDMI-A-1" */
	int width, height; /* of the mode */
	double refresh; /* Hz */
	int rotate; /* clockwise: 0, 90, 180 or 270 */
	enum rgb_range rgb_range;
	bool allow_flashes; /* the flash limiter is off */
};

/* Lets the card, connector and mode of `given` take over, where it has them. */
static inline void display_merge(
	struct display_config *display, const struct display_config *given) {
	display->card = given->card ? given->card : display->card;
	display->connector = given->connector ? given->connector : display->connector;
	if (given->width > 0) {
		display->width = given->width;
		display->height = given->height;
		display->refresh = given->refresh;
	}
}
