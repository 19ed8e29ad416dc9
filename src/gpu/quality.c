/* The named levels of --quality with their powers, and the names of --drawing. */
#include "gpu/quality.h"

const struct quality qualities[] = {
	{"auto", 0},
	{"pi4", POWER_PI4},
	{"pi5", POWER_PI5},
	{"nuc", POWER_NUC},
	{"desktop", POWER_DESKTOP},
	{0},
};

const char *const drawing_names[DRAWING_COUNT] = {
	[DRAWING_AUTO] = "auto",
	[DRAWING_COMPUTE] = "compute",
	[DRAWING_RASTER] = "raster",
};
