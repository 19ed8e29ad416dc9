/* What a playlist's `overlay` setting says about the text over the picture. */
#pragma once

#include <stdbool.h>

struct overlay_config {
	bool shown; /* from the start */
	bool menu; /* Tab opens the menu */
	double size; /* scales the text */
};
