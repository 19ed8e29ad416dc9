/*
 * The flash limiter. It counts changes of light in overlapping windows of the wall, and
 * reversals of patterns in scattered pixels of the wall. Where they come too fast, the last pass
 * goes on showing an earlier frame, the history. Every decision is made on the GPU, in the frame
 * that it concerns. The rule is that of WCAG 2.3.1, and shaders/render/limiter/constants.h has its
 * numbers.
 */
#pragma once

#include "gpu/pool.h"
#include "gpu/readback.h"

enum limiter_pass {
	LIMITER_MEASURE,
	LIMITER_PATTERN,
	LIMITER_WATCH,
	LIMITER_RECORD,
	/* For one deck on the raster path, by way of grade_use. The next is for two. */
	LIMITER_RECORD_RASTER,
};

extern const struct pass_list limiter_passes;

struct limiter {
	struct pool pool;
	int columns, rows; /* of cells; a tile is any three by three */
	int cell_side; /* in texels of the small picture */
	int region_columns, region_rows;
	int history_width, history_height;
	GLuint hold; /* a texture: the share of each cell that is taken from the history */
	GLuint history; /* a texture: the wall as it last was where it is held */
	GLuint block, cells, windows, regions, samples, state;
	bool running; /* the last frame was limited */
	double uncounted; /* seconds left over by rounding the elapsed times */

	struct readback report;
	GLuint no_report; /* takes the report of a frame that is not read back */
	bool report_wanted;
	double since_report; /* seconds */
	bool acting;

	const GLuint *programs; /* indexed by enum limiter_pass */
};

/* For an upright wall of this size. Sets gpu->failed on failure; finish it either way. */
void limiter_init(struct limiter *limiter, struct gpu *gpu, int width, int height);
/* Also safe on a limiter that is all zeros. */
void limiter_finish(struct limiter *limiter);

/*
 * A frame calls limiter_measure, limiter_watch and limiter_record, in that order. They need the
 * frame's composition set on LIMITER_MEASURE, LIMITER_PATTERN and the recording `pass`
 * respectively. The size is that of the largest deck's picture.
 */
void limiter_measure(struct limiter *limiter, double elapsed, int width, int height);
void limiter_watch(struct limiter *limiter);
void limiter_record(struct limiter *limiter, enum limiter_pass pass, int width, int height);
/* A frame that is not limited calls this instead. The limiter then starts afresh. */
void limiter_skip(struct limiter *limiter);

/* Binds what the last pass reads. */
void limiter_bind(const struct limiter *limiter);

/*
 * Whether the limiter has held any of the wall in the last second or so. Call it once a frame: it
 * never waits for the GPU, so its answer is up to a quarter of a second and a few frames old.
 */
bool limiter_poll(struct limiter *limiter);
