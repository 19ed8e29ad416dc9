#define LOG_MODULE "sheet"
#include "offline/sheet/sheet.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/log.h"
#include "base/maths.h"
#include "base/usage.h"
#include "offline/files/outfile.h"
#include "offline/progress.h"
#include "offline/renderer.h"
#include "offline/sheet/page.h"

#define DEFAULT_TILE 480
/* A smaller simulation would not look like the preset does on a screen. */
#define DEFAULT_SHORT_SIDE 540
/* How far in a tile is taken. Growth starts from a seed, and needs longer to develop. */
#define DEFAULT_START_SECONDS 20
#define GROWTH_START_SECONDS 70

struct sheet {
	const struct offline_config *config;
	struct sheet_plan plan;
	struct offline_renderer renderer;
	struct sheet_page page;
	struct progress progress;
	int64_t frames_done;
	int failures;
};

static int64_t last_frame(const struct offline_config *config, const struct tile *tile) {
	bool grows = tile->preset->system == system_find("growth");
	int64_t usual = (grows ? GROWTH_START_SECONDS : DEFAULT_START_SECONDS) * NS_PER_SECOND;
	return nearest_frame(
		config->rate, config->start == SHEET_DEFAULT_START ? usual : config->start);
}

static int64_t warmup_frames(const struct offline_config *config, const struct tile *tile) {
	return nearest_frame(config->rate, seconds_to_ns(tile->preset->values[COMMON_warmup]));
}

static bool render_tile(struct sheet *sheet, const struct tile *tile, struct frame *frame) {
	int64_t last = last_frame(sheet->config, tile);
	int64_t before = sheet->frames_done + warmup_frames(sheet->config, tile);
	sheet->frames_done = before + last + 1;
	bool running = offline_renderer_load(&sheet->renderer, tile->show, NULL);
	for (int64_t number = 0; number <= last && running; number++) {
		running = offline_renderer_advance(&sheet->renderer, number, last);
		progress_update(&sheet->progress, before + number + 1);
	}
	return running && offline_renderer_read_frame(&sheet->renderer, frame);
}

/* A tile that fails is left empty, and the others are still rendered. */
static bool render_tiles(struct sheet *sheet) {
	const struct sheet_plan *plan = &sheet->plan;
	int64_t total = 0;
	for (const struct tile *tile = plan->tiles; tile < plan->tiles + plan->count; tile++) {
		total += warmup_frames(sheet->config, tile) + last_frame(sheet->config, tile) + 1;
	}
	sheet->progress = progress_start(total);
	bool running = true;
	for (int i = 0; i < plan->count && running; i++) {
		struct frame frame;
		log_debug("tile %d of %d: %s", i + 1, plan->count, plan->tiles[i].preset->name);
		bool rendered = render_tile(sheet, &plan->tiles[i], &frame);
		sheet->failures += !rendered;
		running = sheet_page_add(&sheet->page, &plan->tiles[i], rendered ? &frame : NULL);
	}
	progress_finish(&sheet->progress);
	return running && sheet->failures < plan->count;
}

static bool prepare(struct sheet *sheet) {
	const struct offline_config *config = sheet->config;
	int side = config->tile ? config->tile : DEFAULT_TILE;
	double width = sheet->plan.size.width, height = sheet->plan.size.height;
	/* These two are scales of the plan's size. */
	double simulated = config->size.width
		? 1
		: fmax(DEFAULT_SHORT_SIDE / fmin(width, height), 2 * side / fmax(width, height));
	double shown = fmin(simulated, side / fmax(width, height));
	struct screen_size size = {scale_side(width, simulated), scale_side(height, simulated)};
	return offline_renderer_init(&sheet->renderer, config, size) &&
		sheet_page_init(&sheet->page, sheet->renderer.gpu, &sheet->plan, scale_side(width, shown),
			scale_side(height, shown));
}

static void print_tiles(const struct sheet *sheet) {
	json_t *tiles = json_array();
	const struct tile *end = sheet->plan.tiles + sheet->plan.count;
	for (const struct tile *tile = sheet->plan.tiles; tile < end; tile++) {
		json_t *settings = json_array();
		for (int i = 0; i < SWEEPS_MAX && tile->settings[i]; i++) {
			json_array_append_new(settings, json_string(tile->settings[i]));
		}
		struct box place = sheet_page_tile_box(&sheet->page, tile);
		json_array_append_new(tiles,
			json_pack("{ss ss so si si si si}", "preset", tile->preset->name, "system",
				tile->preset->system->name, "settings", settings, "x", (int)place.x, "y",
				(int)place.y, "width", (int)place.width, "height", (int)place.height));
	}
	print_json(tiles);
	json_decref(tiles);
}

static bool make_sheet(struct sheet *sheet) {
	const char *path = sheet->config->output;
	const struct sheet_page *page = &sheet->page;
	bool written = outfile_probe(path) && prepare(sheet) && render_tiles(sheet) &&
		outfile_save_png(path, &(struct frame){page->pixels, page->width, page->height});
	if (written && sheet->config->json) {
		print_tiles(sheet);
	}
	if (written && sheet->failures > 0) {
		log_error("%d of the %d tiles could not be rendered, and are left empty", sheet->failures,
			sheet->plan.count);
	}
	sheet_page_finish(&sheet->page);
	offline_renderer_finish(&sheet->renderer);
	return written && sheet->failures == 0;
}

static bool output_is_allowed(struct overwrite_guard *guard, const struct offline_config *config) {
	return (!config->json || overwrite_guard_add_output(guard, "-", "which --json writes")) &&
		overwrite_guard_allows(guard, config->output);
}

int sheet_render(const struct offline_config *config) {
	struct sheet sheet = {.config = config};
	int status = STATUS_USAGE;
	if (sheet_plan_init(&sheet.plan, config) && output_is_allowed(&sheet.plan.guard, config)) {
		status = make_sheet(&sheet) ? STATUS_DONE : STATUS_FAILED;
	}
	sheet_plan_finish(&sheet.plan);
	return status;
}
