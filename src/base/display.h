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
