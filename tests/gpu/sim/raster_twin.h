/*
 * Starts a sim's twin on the raster path, and gives either of them a canvas. Define SHRINK first:
 * the twin's canvas is that many times smaller than its detail, each way.
 */
#pragma once

#include "fixture.h"
#include "render/canvas.h"

static inline struct sim_config raster_config(const struct sim *like, int width, int height) {
	return (struct sim_config){like->system, like->values, like->assets, width / SHRINK,
		height / SHRINK, .seed = like->seed, .detail_width = width, .detail_height = height};
}

/* The caller destroys the twin, whose detail has this size. */
static inline struct sim *start_twin(const struct sim *like, int width, int height) {
	struct sim_config config = raster_config(like, width, height);
	struct sim *sim = sim_create(gpu, &config);
	assert_non_null(sim);
	return sim;
}

static inline void canvas_init_for(struct canvas *canvas, const struct sim *sim) {
	if (sim_is_raster(sim)) {
		canvas_init_raster(canvas, gpu, sim->width, sim->height);
		canvas_use_raster(canvas, &sim->raster);
	} else {
		canvas_init(canvas, gpu, sim->width, sim->height);
	}
}

static inline struct texels detail_of(const struct sim *sim) {
	return download_texture(sim->raster.detail, sim->raster.width, sim->raster.height);
}
