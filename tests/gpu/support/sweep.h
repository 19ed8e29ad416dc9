/* Warms one preset up, replays it again and again from that moment, and measures its pictures. */
#pragma once

#include "deck_fixture.h"

/* Measures of a whole picture that do not depend on its details. They are in OKLab's units. */
enum trait {
	TRAIT_LIGHT, /* mean lightness */
	TRAIT_FINE, /* how much neighbouring pixels differ */
	TRAIT_MEDIUM, /* how much pixels that are 3 apart differ */
	TRAIT_FORM, /* how much blocks of 4 by 4 pixels that are 12 apart differ */
	TRAIT_MOTION, /* how much a pixel changes in a frame */
	TRAIT_CHROMA,
	TRAIT_COUNT,
};

struct screenshot {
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
 * Plays for `seconds`, and measures the screen. If THRONG_PICTURES names a folder, the picture is
 * written there as PRESET.LABEL.ppm.
 */
struct screenshot sweep_play(double seconds, const char *label);

/*
 * Returns the mean distance between two pictures, over the tenth of their pixels that differ most.
 */
double screenshot_difference(const struct screenshot *a, const struct screenshot *b);
