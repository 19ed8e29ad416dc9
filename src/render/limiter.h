/*
 * The flash limiter. It counts changes of light in overlapping windows of the finished picture, and
 * reversals of patterns in scattered pixels of it. Where they come too fast, the last pass goes on
 * showing an earlier frame, the history. Every decision is made on the GPU, in the frame that it
 * concerns. docs/picture.md gives the rule.
 */
#pragma once

#include "gpu/pool.h"
#include "gpu/readback.h"

struct limiter {
	struct pool pool;
	int columns, rows; /* of cells; a tile is any three by three */
	int cell_side; /* in texels of the small picture */
	int region_columns, region_rows;
	int history_width, history_height;
	GLuint hold, history; /* textures */
	GLuint block, cells, windows, regions, samples, state;
	bool running; /* frames have been watched, up to the last one */
	double uncounted; /* seconds left over by rounding the elapsed times */

	struct readback report;
	GLuint no_report; /* takes the report of a frame that is not read back */
	bool report_wanted;
	double since_report; /* seconds */
	bool acting;

	struct {
		GLuint measure, pattern, watch, record;
	} programs;
};

/* For an upright picture of this size. Sets gpu->failed on failure; finish it either way. */
void limiter_init(struct limiter *limiter, struct gpu *gpu, int width, int height);
/* Also safe on one that is all zeros. */
void limiter_finish(struct limiter *limiter);

/*
 * These three make a frame, in this order. Each needs the frame's composition set on its own
 * program: `measure`, `pattern` and `record`. The size is that of the largest deck's canvas.
 */
void limiter_measure(struct limiter *limiter, double elapsed, int width, int height);
void limiter_watch(struct limiter *limiter);
void limiter_record(struct limiter *limiter, int width, int height);
/* In their place, for a frame that is not limited. The next is taken as the first. */
void limiter_skip(struct limiter *limiter);

/* Binds what the last pass reads. */
void limiter_bind(const struct limiter *limiter);

/*
 * Whether it has held any of the picture in the last second or so. Call it once a frame: it never
 * waits for the GPU, so its answer is up to a quarter of a second and a few frames old.
 */
bool limiter_poll(struct limiter *limiter);
