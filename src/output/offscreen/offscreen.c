/* The live loop with no display: frames are drawn in full and thrown away. */
#define LOG_MODULE "offscreen"
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "gpu/render_target.h"
#include "output/backend.h"
#include "output/output.h"

#define DEFAULT_WIDTH 1920
#define DEFAULT_HEIGHT 1080
#define DEFAULT_REFRESH 60.0

struct offscreen {
	struct output output;
	struct render_target target;
};

static void offscreen_update(struct output *output) {
	if (output_attach(output)) {
		output_pause(output, output->asleep ? OUTPUT_ASLEEP : OUTPUT_PLAYING, NULL);
	}
}

/* With no flip to wait for, only this keeps the CPU from running ahead of the GPU. */
static bool offscreen_submit(struct output *output) {
	if (!output_await_frame(output)) {
		return false;
	}
	output_shown(output);
	output_schedule(output, clock_now());
	return true;
}

static void offscreen_destroy(struct output *output) {
	struct offscreen *offscreen = (struct offscreen *)output;
	if (output->framebuffer) {
		render_target_finish(&offscreen->target, output->info.gpu);
	}
	gpu_destroy(output->info.gpu);
	output_finish(output);
	free(offscreen);
}

static const struct output_impl offscreen_impl = {
	.update = offscreen_update,
	.draw = output_draw_whole,
	.submit = offscreen_submit,
	.destroy = offscreen_destroy,
};

struct output *output_create_offscreen(sd_event *loop, const struct display_config *config) {
	struct offscreen *offscreen = calloc(1, sizeof(*offscreen));
	if (!offscreen) {
		log_errno("cannot create the output");
		return NULL;
	}
	struct output *output = &offscreen->output;
	struct output_info *info = &output->info;
	*info = (struct output_info){
		.gpu = gpu_create_headless(),
		.width = config->width ? config->width : DEFAULT_WIDTH,
		.height = config->height ? config->height : DEFAULT_HEIGHT,
		.period = seconds_to_ns(1 / (config->refresh > 0 ? config->refresh : DEFAULT_REFRESH)),
		.name = "offscreen",
	};
	if (!info->gpu || !output_init(output, &offscreen_impl, loop) ||
		!render_target_init(&offscreen->target, info->gpu, info->width, info->height)) {
		offscreen_destroy(output);
		return NULL;
	}
	output->framebuffer = offscreen->target.framebuffer;
	return output;
}
