/* Passes each frame's measurements to the governor, and loads and saves its costs. */
#define LOG_MODULE "quality"
#include "live/auto_quality.h"

#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "player/governor/file.h"
#include "player/governor/plan/stride.h"

/* Saving is seldom, because writes wear an SD card. */
#define SAVE_INTERVAL (NS_PER_SECOND * 3600)

void auto_quality_init(struct auto_quality *quality, struct output *output,
	struct file_writer *file_writer, bool use_saved) {
	*quality = (struct auto_quality){.output = output, .file_writer = file_writer, .stride = 1};
	governor_init(&quality->governor);
	char path[PATH_MAX];
	if (use_saved && state_path(GOVERNOR_FILE, path) &&
		governor_memory_load(&quality->governor.memory, path)) {
		log_debug("remembering %s", path);
	}
}

/* The pixels of all screens. One frame may write fewer, since a slower screen skips some frames. */
static double screen_pixels(const struct output_info *info, bool as_drawn) {
	double pixels = info->screen_count == 0 ? (double)info->width * info->height : 0;
	for (int i = 0; i < info->screen_count; i++) {
		struct screen_size size = as_drawn ? info->screens[i].drawn : info->screens[i].size;
		pixels += (double)size.width * size.height;
	}
	return pixels;
}

static struct governor_display display_of(const struct output_info *info, bool may_scale) {
	return (struct governor_display){
		info->period, screen_pixels(info, false), info->scales && may_scale};
}

void auto_quality_attach(struct auto_quality *quality) {
	const struct output_info *info = output_info(quality->output);
	governor_set_gpu(
		&quality->governor, info->gpu->renderer, info->gpu->caps.power, display_of(info, true));
}

void auto_quality_begin_frame(
	struct auto_quality *quality, const struct player *player, int64_t elapsed) {
	const struct output_info *info = output_info(quality->output);
	quality->frame = player_describe_frame(player);
	quality->frame.elapsed = elapsed;
	quality->frame.display = display_of(info, quality->frame.display.scales);
	quality->frame.pixels = screen_pixels(info, true);
	governor_begin_frame(&quality->governor, &quality->frame);
	/* The stride changes only here, so that a frame is held and then followed by the same one. */
	quality->stride = quality->governor.stride;
	output_set_stride(quality->output, quality->stride);
}

void auto_quality_forget_preset(struct auto_quality *quality) {
	quality->frame.preset = (struct governed){0};
}

void auto_quality_save(struct auto_quality *quality) {
	if (quality->governor.now == 0) {
		return;
	}
	const struct governor *governor = &quality->governor;
	quality->next_save = governor->now + SAVE_INTERVAL;
	char path[PATH_MAX];
	/* A show whose sizes are all given is never calibrated, and so has no costs to save. */
	const struct path_memory *paths = governor->memory.paths;
	bool calibrated = paths[DRAWING_COMPUTE].pixel_cost > 0 || paths[DRAWING_RASTER].pixel_cost > 0;
	if (calibrated && state_path(GOVERNOR_FILE, path)) {
		char *text = governor_memory_print(&governor->memory);
		file_writer_submit(quality->file_writer,
			(struct file_writer_job){
				.name = GOVERNOR_FILE, .text = text, .size = text ? strlen(text) : 0});
	}
}

double auto_quality_frame_rate(const struct governor *governor) {
	return stride_rate(governor->display.period, governor->stride);
}

void auto_quality_end_frame(struct auto_quality *quality, int64_t work) {
	struct governor *governor = &quality->governor;
	int stride = governor->stride;
	quality->frame.work = work;
	governor_observe(governor, &quality->frame);
	/* A change to a preset's own rate comes at the start of a frame, and is not logged. */
	if (governor->stride != stride) {
		log_info("frames take %.1f ms, so showing %.0f a second", governor->reading / NS_PER_MS,
			auto_quality_frame_rate(governor));
	}
	if (governor->now >= quality->next_save) {
		auto_quality_save(quality);
	}
}
