/* The `overlay` setting. */
#pragma once

#include <stdbool.h>

struct overlay_config {
	bool shown; /* from the start */
	bool menu; /* Tab opens the menu */
	double size; /* scales the text */
};
