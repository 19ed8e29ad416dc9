/* The rings that bursts send through a picture. It mirrors shaders/lib/shocks.glsl. No GL. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Enough for a burst on every beat: a fifth takes the place of one that has all but faded. */
#define SHOCKS_MAX 4
#define SHOCK_SECONDS 1.5

struct shock {
	float place[2]; /* 0..1 from the top left */
	float age; /* s; 0 until a step has felt it */
	float power; /* 0..1; 0 for an empty slot */
};

/* A uniform block. All zeros is a calm picture. */
struct shocks {
	_Alignas(16) struct shock slots[SHOCKS_MAX];
	uint32_t any;
	uint32_t latest; /* a slot */
};

/* One that comes hard on the last is weaker, so a drum roll does not sweep the picture bare. */
void shocks_add(struct shocks *shocks, const double place[2]);
void shocks_advance(struct shocks *shocks, double seconds);
