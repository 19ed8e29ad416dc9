/* The named levels of --quality, and their powers. */
#include "gpu/quality.h"

const struct quality qualities[] = {
	{"auto", 0},
	{"pi4", POWER_PI4},
	{"pi5", POWER_PI5},
	{"nuc", POWER_NUC},
	{"desktop", POWER_DESKTOP},
	{0},
};
