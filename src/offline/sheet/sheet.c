#define LOG_MODULE "sheet"
#include "offline/sheet/sheet.h"

#include <jansson.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/log.h"
#include "base/maths.h"
#include "base/usage.h"
#include "offline/files/outfile.h"
#include "offline/files/overwrite_guard.h"
#include "offline/progress.h"
#include "offline/renderer.h"
#include "offline/sheet/page.h"

#define DEFAULT_TILE 480
/* A smaller simulation would not look like the preset does on a screen. */
#define DEFAULT_SHORT_SIDE 540
/* How far in a tile is taken. Growth starts from a seed, and needs longer to develop. */
#define DEFAULT_START_SECONDS 20
#define GROWTH_START_SECONDS 70

struct job {
	const struct sheet_config *config;
	struct sheet_plan plan;
	struct offline_renderer renderer;
	struct sheet_page page;
	struct progress progress;
	int64_t frames_done;
	int failures;
};

static const struct preset *preset_of(const struct tile *tile) {
	return tile->show->entries[0].preset;
}

static int64_t last_frame(const struct sheet_config *config, const struct tile *tile) {
	bool grows = preset_of(tile)->system == system_find("growth");
	int64_t usual = (grows ? GROWTH_START_SECONDS : DEFAULT_START_SECONDS) * NS_PER_SECOND;
	return nearest_frame(config->offline.rate,
		config->offline.start == SHEET_DEFAULT_START ? usual : config->offline.start);
}

static int64_t warmup_frames(const struct sheet_config *config, const struct tile *tile) {
	return nearest_frame(
		config->offline.rate, seconds_to_ns(preset_of(tile)->values[COMMON_warmup]));
}

static bool render_tile(struct job *job, const struct tile *tile, struct frame *frame) {
	int64_t last = last_frame(job->config, tile);
	int64_t before = job->frames_done + warmup_frames(job->config, tile);
	job->frames_done = before + last + 1;
	bool running = offline_renderer_load(&job->renderer, tile->show, NULL);
	for (int64_t number = 0; number <= last && running; number++) {
		running = offline_renderer_advance(&job->renderer, number, last);
		progress_update(&job->progress, before + number + 1);
	}
	return running && offline_renderer_read_frame(&job->renderer, frame);
}

/* A tile that fails is left empty, and the others are still rendered. */
static bool render_tiles(struct job *job) {
	const struct sheet_plan *plan = &job->plan;
	int64_t total = 0;
	for (const struct tile *tile = plan->tiles; tile < plan->tiles + plan->count; tile++) {
		total += warmup_frames(job->config, tile) + last_frame(job->config, tile) + 1;
	}
	progress_init(&job->progress, total);
	bool running = true;
	for (int i = 0; i < plan->count && running; i++) {
		struct frame frame;
		log_debug("tile %d of %d: %s", i + 1, plan->count, preset_of(&plan->tiles[i])->name);
		bool rendered = render_tile(job, &plan->tiles[i], &frame);
		job->failures += !rendered;
		running = sheet_page_add(&job->page, &plan->tiles[i], rendered ? &frame : NULL);
	}
	progress_finish(&job->progress);
	return running && job->failures < plan->count;
}

static bool prepare(struct job *job) {
	const struct sheet_config *config = job->config;
	int side = config->tile ? config->tile : DEFAULT_TILE;
	double width = job->plan.size.width, height = job->plan.size.height;
	double simulated = config->offline.size.width
		? 1
		: fmax(DEFAULT_SHORT_SIDE / fmin(width, height), 2 * side / fmax(width, height));
	double shown = fmin(simulated, side / fmax(width, height));
	return offline_renderer_init(&job->renderer, &config->offline, scale_side(width, simulated),
			   scale_side(height, simulated)) &&
		sheet_page_init(&job->page, job->renderer.gpu, &job->plan, scale_side(width, shown),
			scale_side(height, shown));
}

static bool write_page(FILE *file, const void *data) {
	const struct sheet_page *page = data;
	return encode_png(file, &(struct frame){page->pixels, page->width, page->height}, false);
}

static void print_tiles(const struct job *job) {
	json_t *tiles = json_array();
	const struct tile *end = job->plan.tiles + job->plan.count;
	for (const struct tile *tile = job->plan.tiles; tile < end; tile++) {
		json_t *settings = json_array();
		for (int i = 0; i < SWEEPS_MAX && tile->settings[i]; i++) {
			json_array_append_new(settings, json_string(tile->settings[i]));
		}
		struct box place = sheet_page_tile_box(&job->page, tile);
		json_array_append_new(tiles,
			json_pack("{ss ss so si si si si}", "preset", preset_of(tile)->name, "system",
				preset_of(tile)->system->name, "settings", settings, "x", (int)place.x, "y",
				(int)place.y, "width", (int)place.width, "height", (int)place.height));
	}
	print_json(tiles);
	json_decref(tiles);
}

static bool make_sheet(struct job *job) {
	const char *path = job->config->output;
	bool written = outfile_probe(path) && prepare(job) && render_tiles(job) &&
		outfile_replace(path, write_page, &job->page);
	if (written && job->config->json) {
		print_tiles(job);
	}
	if (written && job->failures > 0) {
		log_error("%d of the %d tiles could not be rendered, and are left empty", job->failures,
			job->plan.count);
	}
	sheet_page_finish(&job->page);
	offline_renderer_finish(&job->renderer);
	return written && job->failures == 0;
}

static bool output_is_allowed(const struct job *job) {
	const struct sheet_config *config = job->config;
	struct overwrite_guard guard;
	overwrite_guard_init(&guard, config->offline.shader_dir);
	for (size_t i = 0; i < job->plan.file_count; i++) {
		overwrite_guard_add_input(&guard, job->plan.files[i], "which the show reads");
	}
	bool allowed =
		(!config->json || overwrite_guard_add_output(&guard, "-", "which --json writes")) &&
		overwrite_guard_allows(&guard, config->output);
	overwrite_guard_finish(&guard);
	return allowed;
}

int sheet_render(const struct sheet_config *config) {
	struct job job = {.config = config};
	int status = STATUS_USAGE;
	if (sheet_plan_init(&job.plan, config) && output_is_allowed(&job)) {
		status = make_sheet(&job) ? STATUS_DONE : STATUS_FAILED;
	}
	sheet_plan_finish(&job.plan);
	return status;
}
