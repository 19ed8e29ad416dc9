/*
 * Changes the number of birds too gradually for a visitor to notice. Birds fade in or out over a
 * second, while the flocks keep their size and darkness. The flocks then swell or shrink, much more
 * slowly, to the size that suits the new number. No GL.
 */
#pragma once

#include <stdint.h>

/* The steps over which birds fade in or out. */
#define BIRD_FADE_STEPS 60

struct bird_count {
	/* Either of these may be the greater. The birds with ids between the two are fading. */
	uint32_t before, after;
	int fade_steps_left;
	/* The number that the flocks' size and darkness are chosen for. It follows `after` slowly. */
	double nominal;
};

void bird_count_init(struct bird_count *count, uint32_t birds);

/* Starts a fade to a new number. A fade that is under way is taken as finished. */
void bird_count_change(struct bird_count *count, uint32_t birds);

void bird_count_step(struct bird_count *count);

/* How many birds must be simulated, those that are fading included. */
uint32_t bird_count_flying(const struct bird_count *count);

/* How many birds are not fading. They have the lowest ids. */
uint32_t bird_count_steady(const struct bird_count *count);

/* The opacity, 0..1, of the birds that are fading. */
double bird_count_fading_opacity(const struct bird_count *count);

/* The weight to draw a bird with, so that the flocks are as dark as `nominal` birds would be. */
double bird_count_weight(const struct bird_count *count);
