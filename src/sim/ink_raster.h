/*
 * Ink on the raster path. A system draws its agents twice: sharply into the detail, scaled by
 * ink_level in shaders/sim/ink/level.glsl, and blurred into small sums. From the sums, ink updates
 * the trails and paints them into the canvas with the local hue. It also fills the ramp.
 */
#pragma once

#include "sim/ink.h"

/* The members of two rows, in this order, that the system's raster passes must have. */
#define INK_RAMP_PASS .path = "sim/ink/ramp.comp", .writes = "InkFactors"
#define INK_SOFT_PASS .path = "sim/ink/soft.comp", .updates = "Trails"

/* A pixel of the sums holds a coverage, and that coverage times a hue. */
#define INK_SUMS_FORMAT GL_RG16F
/* The entry for the `textures` of those passes. */
#define INK_SUMS_TEXTURE \
	{ .names = "ink_sums", .format = INK_SUMS_FORMAT }

struct ink_raster {
	const struct ink *ink;
	int ramp_pass; /* the system's index of that row */
	GLuint sums, framebuffer; /* a texture of the canvas's size, and its framebuffer */
	GLuint factors; /* a buffer that the first pass writes for the second */
};

/* Call this after raster_init. `ink` holds the trails, so ink_carry_over serves both paths. */
void ink_raster_init(struct ink_raster *raster, struct ink *ink, int ramp_pass);
/* This is safe on all zeros. */
void ink_raster_finish(struct ink_raster *raster);

/*
 * Fills the ramp. The canvas is to show these shares of the trails and of the agents themselves,
 * and the system draws the rest into the detail. A draw_barrier must follow, so run this beside
 * the system's own compute passes.
 */
void ink_raster_ramp(const struct ink_raster *raster, double trail_share, double agent_share);
/* Binds the sums' framebuffer and viewport, and clears it. Add to it in a repeatable order. */
void ink_raster_begin(const struct ink_raster *raster);
/* Paints the canvas from the sums. Ends with a draw_barrier. */
void ink_raster_end(const struct ink_raster *raster);
