/* Draws a sim, and reduces the picture to a coarse grid that compares across picture sizes. */
#pragma once

#include "fixture.h"
#include "render/canvas.h"

#define LEVELS_WIDTH 16
#define LEVELS_HEIGHT 9

/* What each block of the picture adds to its mean level, before tone mapping, and that mean. */
struct levels {
	double blocks[LEVELS_HEIGHT][LEVELS_WIDTH];
	double total;
};

/* The picture's sides must be multiples of the grid's. `elapsed` is in seconds: see canvas.h. */
static inline struct levels draw_levels(struct sim *sim, double elapsed) {
	struct canvas canvas;
	canvas_init(&canvas, gpu, sim->width, sim->height);
	upload_texture(canvas.palette, GL_RGBA16F, blank_texels(PALETTE_SIZE, 1));
	canvas_begin(&canvas, (struct canvas_frame){.blend = 1, .elapsed = (float)elapsed});
	sim_draw(sim);
	struct texels texels = download_texture(canvas.picture, sim->width, sim->height);
	canvas_finish(&canvas);

	struct levels levels = {0};
	for (int y = 0; y < sim->height; y++) {
		for (int x = 0; x < sim->width; x++) {
			double share = texels.at[y * sim->width + x][3] / (double)(sim->width * sim->height);
			levels.blocks[y * LEVELS_HEIGHT / sim->height][x * LEVELS_WIDTH / sim->width] += share;
			levels.total += share;
		}
	}
	assert_true(levels.total > 0);
	return levels;
}

/* 0 for the same picture, and 1 for two that have no block in common. */
static inline double levels_difference(struct levels a, struct levels b) {
	double sum = 0;
	for (int y = 0; y < LEVELS_HEIGHT; y++) {
		for (int x = 0; x < LEVELS_WIDTH; x++) {
			sum += fabs(a.blocks[y][x] - b.blocks[y][x]);
		}
	}
	return sum / (a.total + b.total);
}
