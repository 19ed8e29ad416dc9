/*
 * The small copies of a picture. The blurred one is its glow. The flash limiter and the health
 * monitor read the others, which is far cheaper than reading the picture.
 */
#pragma once

#include "gpu/pool.h"
#include "sim/raster.h"

extern const struct pass_list glow_passes;

struct glow {
	int width, height; /* of each texture below */
	int taps; /* bilinear reads of the picture along each side of a texel */
	GLuint small; /* the picture's average, with each level x stored as x / (1 + x) */
	GLuint cover; /* the share of each texel of `small` that its light is spread over */
	GLuint blurred;
	GLuint half_blurred; /* blurred along one axis; 0 for a coarse glow, which takes one pass */
	/* These fill the units of a detail and a ramp, which a driver would compile again without. */
	GLuint no_detail, no_ramp;
	const GLuint *programs;
};

/* For a picture of this size. The textures belong to `pool`. Sets gpu->failed on failure. */
void glow_init(struct glow *glow, struct pool *pool, int width, int height);

/* Makes all the small copies from `picture`, and from `raster` if that has a detail. */
void glow_update(const struct glow *glow, GLuint picture, const struct raster *raster);
