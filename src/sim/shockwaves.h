/*
 * The shockwaves that bursts send through a picture. These structs mirror the uniform block in
 * shaders/lib/shockwaves.glsl. Nothing here calls OpenGL.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "lib/constants.h"

struct shockwave {
	float place[2]; /* 0..1 from the top left */
	float age; /* in seconds; it is 0 until one step has run with it */
	float power; /* 0..1; 0 for an empty slot */
};

/* A struct of zeros has no shockwaves. */
struct shockwaves {
	_Alignas(16) struct shockwave slots[SHOCKWAVES_MAX];
	uint32_t any; /* whether any slot is in use */
	uint32_t latest; /* the slot that was filled last */
};

/* A shockwave that closely follows another is weaker, so a drum roll does not empty the picture. */
void shockwaves_add(struct shockwaves *shockwaves, const double place[2]);
void shockwaves_advance(struct shockwaves *shockwaves, double seconds);
