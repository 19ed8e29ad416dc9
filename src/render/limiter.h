/*
 * The flash limiter. It counts the changes of light in overlapping windows of a small copy of the
 * finished picture. Where they come too fast, a slowly changing picture stands in for just enough
 * of the real one. All of it stays on the GPU. docs/picture.md gives the rule.
 */
#pragma once

#include "gpu/pool.h"

struct limiter {
	struct pool pool;
	int columns, rows; /* of cells; a tile is any three by three */
	int cell_side; /* in texels */
	GLuint light[2]; /* the small picture: this frame's, then the last one's */
	GLuint held; /* for the last pass */
	GLuint block, cells, windows, memory;
	bool running; /* clear it, and the next frame is taken as the first */
	struct {
		GLuint measure, watch, hold;
	} programs;
};

/* For an upright picture of this size. Sets gpu->failed on failure; finish it either way. */
void limiter_init(struct limiter *limiter, struct gpu *gpu, int width, int height);
void limiter_finish(struct limiter *limiter);

/* Brings `held` up to date. The frame's composition must be set on `programs.measure`. */
void limiter_advance(struct limiter *limiter, double elapsed);
