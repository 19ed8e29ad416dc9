#define LOG_MODULE "quality"
#include "live/governing.h"

#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/maths.h"
#include "live/hud.h"
#include "live/state.h"
#include "player/governor_file.h"

/* Seldom, as an SD card wears. */
#define SAVE_INTERVAL (NS_PER_SECOND * 3600)
/* Of a screen with a scaler, about this share of the pixels is drawn until more is known. */
#define SCALED_SHARE 0.25

void governing_init(struct live *live) {
	struct governor *governor = &live->governing.governor;
	governor_init(governor);
	char path[PATH_MAX];
	if (live->config->quality->power == 0 && state_path(GOVERNOR_FILE, path) &&
		governor_memory_load(&governor->memory, path)) {
		log_debug("remembering %s", path);
	}
}

/* Not what one frame wrote, since a slower screen sits some frames out. */
static double screen_pixels(const struct output_info *info, bool as_drawn) {
	double pixels = info->screen_count == 0 ? (double)info->width * info->height : 0;
	for (int i = 0; i < info->screen_count; i++) {
		struct screen_size size = as_drawn ? info->screens[i].drawn : info->screens[i].size;
		pixels += (double)size.width * size.height;
	}
	return pixels;
}

void governing_attach(struct live *live) {
	const struct output_info *info = output_info(live->output);
	governor_meet(&live->governing.governor, info->gpu->renderer, info->gpu->caps.power,
		info->period, screen_pixels(info, false) * (info->scales ? SCALED_SHARE : 1));
}

void governing_begin_frame(struct live *live, int64_t elapsed) {
	struct governor_frame *frame = &live->governing.frame;
	*frame = player_describe_frame(live->player);
	frame->elapsed = elapsed;
	frame->period = output_info(live->output)->period;
	frame->pixels = screen_pixels(output_info(live->output), true);
	output_set_detail(live->output, hud_is_drawn(live) ? 1 : player_detail(live->player));
}

/* A show whose sizes are all given has nothing to remember. */
static void remember(struct live *live) {
	const struct governor *governor = &live->governing.governor;
	live->governing.next_save = governor->now + SAVE_INTERVAL;
	char path[PATH_MAX];
	if (governor->memory.pixel_cost > 0 && state_path(GOVERNOR_FILE, path)) {
		char *text = governor_memory_print(&governor->memory);
		file_writer_submit(live->file_writer,
			(struct file_writer_job){
				.name = GOVERNOR_FILE, .text = text, .size = text ? strlen(text) : 0});
	}
}

static double frame_rate(const struct governor *governor) {
	return 1 / ns_to_seconds(governor->period * governor->stride);
}

void governing_end_frame(struct live *live, int64_t work) {
	struct governing *governing = &live->governing;
	struct governor *governor = &governing->governor;
	int stride = governor->stride;
	governing->frame.work = work;
	governor_observe(governor, &governing->frame);
	if (governor->stride != stride) {
		log_info("frames take %.1f ms, so showing %.0f a second", governor->reading / NS_PER_MS,
			frame_rate(governor));
	}
	output_set_stride(live->output, governor->stride);
	if (governor->now >= governing->next_save) {
		remember(live);
	}
}

static void finish(struct live *live) {
	if (live->file_writer && live->governing.governor.now > 0) {
		remember(live);
	}
}

static json_t *rounded(double value) {
	return json_real(round_to(value, 2));
}

bool governing_describe(const struct live *live, char *text, size_t size) {
	const struct probe_record *record =
		player_reduction(live->player, player_preset(live->player)->name);
	if (record) {
		probe_describe(record, text, size);
	}
	return record != NULL;
}

static json_t *reduced_presets(const struct live *live) {
	json_t *list = json_array();
	for (size_t i = 0; i < live->show->all_preset_count; i++) {
		const struct probe_record *record =
			player_reduction(live->player, live->show->all_presets[i]->name);
		if (record) {
			json_array_append_new(list,
				json_pack("{ss sI sI}", "preset", record->name, "agents",
					(json_int_t)record->agents, "wanted", (json_int_t)record->wanted));
		}
	}
	return list;
}

static void status(struct live *live, json_t *object) {
	const struct governor *governor = &live->governing.governor;
	struct player_load load = player_load(live->player);
	json_t *quality = load.power == 0
		? json_null()
		: json_pack("{ss so si si so so so}", "tier", live->config->quality->name, "power",
			  rounded(load.power), "width", load.width, "height", load.height, "target_fps",
			  rounded(frame_rate(governor)), "frame_ms", rounded(governor->reading / NS_PER_MS),
			  "reduced", reduced_presets(live));
	json_object_set_new(object, "quality", quality);
}

const struct part governing_part = {.finish = finish, .status = status};
