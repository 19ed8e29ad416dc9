/* What a playlist or the command line asks of the display. Zero or NULL means "choose for me". */
#pragma once

struct display_config {
	const char *card; /* such as "/dev/dri/card1" */
	const char *connector; /* such as "HDMI-A-1" */
	int width, height; /* of the mode */
	double refresh; /* Hz */
	int rotate; /* clockwise: 0, 90, 180 or 270 */
};
