/* One preset, warmed up once, and then played again and again from that moment. */
#pragma once

#include "stage.h"

/* What a picture is like, whatever its details. All but `clipped` are in OKLab's units. */
enum trait {
	TRAIT_LIGHT, /* mean lightness */
	TRAIT_FINE, /* how much neighbouring pixels differ */
	TRAIT_MIDDLING, /* and those 3 apart */
	TRAIT_FORM, /* and blocks of 4 by 4 that are 12 apart */
	TRAIT_MOTION, /* how much a pixel changes in a frame */
	TRAIT_CHROMA,
	TRAIT_COUNT,
};

struct view {
	float (*oklab)[3];
	double traits[TRAIT_COUNT];
	double spin; /* how fast it turns as a vortex would, clockwise, in px a second */
	double clipped; /* the share of pixels that are white */
};

void sweep_open(const char *preset);
void sweep_close(void);

/* Goes back to the end of the warm-up, with every macro at its centre. */
void sweep_rewind(void);
void sweep_set(const char *target, double value);
struct sim *sweep_sim(void);

/*
 * Plays on, and looks at the screen. If THRONG_PICTURES names a folder, the picture is written
 * there as PRESET.LABEL.ppm.
 */
struct view sweep_play(double seconds, const char *label);

/* The mean distance between two pictures, over the tenth of their pixels that differ most. */
double view_difference(const struct view *a, const struct view *b);
