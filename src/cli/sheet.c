/* `throng sheet`: renders each tile as `render` would, and shrinks it onto a page. */
#define LOG_MODULE "sheet"
#include <jansson.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/maths.h"
#include "cli/claims.h"
#include "cli/options.h"
#include "cli/outfile.h"
#include "cli/progress.h"
#include "cli/reel.h"
#include "cli/sheet_page.h"

#define DEFAULT_TILE 480
/* A smaller simulation no longer looks like the piece. */
#define DEFAULT_SHORT_SIDE 540
/* Seconds. Growth starts from a seed, and takes longer to become itself. */
#define DEFAULT_START 20
#define DEFAULT_GROWTH_START 70

struct job {
	const struct options *options;
	struct plan plan;
	struct reel reel;
	struct page page;
	struct progress progress;
	int64_t frames_done;
	int failures;
};

static const struct preset *preset_of(const struct tile *tile) {
	return tile->show->entries[0].preset;
}

static int64_t last_frame(const struct options *options, const struct tile *tile) {
	bool grows = preset_of(tile)->system == system_find("growth");
	int64_t usual = (grows ? DEFAULT_GROWTH_START : DEFAULT_START) * NS_PER_SECOND;
	return nearest_frame(options->rate, options->start == START_USUAL ? usual : options->start);
}

static int64_t warmup_frames(const struct options *options, const struct tile *tile) {
	return nearest_frame(options->rate, seconds_to_ns(preset_of(tile)->values[COMMON_warmup]));
}

static bool render_tile(struct job *job, const struct tile *tile, struct frame *frame) {
	int64_t last = last_frame(job->options, tile);
	int64_t before = job->frames_done + warmup_frames(job->options, tile);
	job->frames_done = before + last + 1;
	bool going = reel_load(&job->reel, tile->show, NULL);
	for (int64_t number = 0; number <= last && going; number++) {
		going = reel_advance(&job->reel, number, last);
		progress_update(&job->progress, before + number + 1);
	}
	return going && reel_take(&job->reel, frame);
}

/* One tile that fails does not cost the others. */
static bool render_tiles(struct job *job) {
	const struct plan *plan = &job->plan;
	int64_t total = 0;
	for (const struct tile *tile = plan->tiles; tile < plan->tiles + plan->count; tile++) {
		total += warmup_frames(job->options, tile) + last_frame(job->options, tile) + 1;
	}
	progress_init(&job->progress, total);
	bool going = true;
	for (int i = 0; i < plan->count && going; i++) {
		struct frame frame;
		log_debug("tile %d of %d: %s", i + 1, plan->count, preset_of(&plan->tiles[i])->name);
		bool rendered = render_tile(job, &plan->tiles[i], &frame);
		job->failures += !rendered;
		going = page_add(&job->page, &plan->tiles[i], rendered ? &frame : NULL);
	}
	progress_finish(&job->progress);
	return going && job->failures < plan->count;
}

static bool prepare(struct job *job) {
	const struct options *options = job->options;
	int side = options->tile ? options->tile : DEFAULT_TILE;
	double width = job->plan.canvas.width, height = job->plan.canvas.height;
	double simulated = options->width
		? 1
		: fmax(DEFAULT_SHORT_SIDE / fmin(width, height), 2 * side / fmax(width, height));
	double shown = fmin(simulated, side / fmax(width, height));
	return reel_init(
			   &job->reel, options, scale_side(width, simulated), scale_side(height, simulated)) &&
		page_init(&job->page, job->reel.gpu, &job->plan, scale_side(width, shown),
			scale_side(height, shown));
}

static bool write_page(FILE *file, const void *data) {
	const struct page *page = data;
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
		struct box place = page_place(&job->page, tile);
		json_array_append_new(tiles,
			json_pack("{ss ss so si si si si}", "preset", preset_of(tile)->name, "system",
				preset_of(tile)->system->name, "settings", settings, "x", (int)place.x, "y",
				(int)place.y, "width", (int)place.width, "height", (int)place.height));
	}
	json_dumpf(tiles, stdout, JSON_INDENT(2));
	putchar('\n');
	json_decref(tiles);
}

static bool make_sheet(struct job *job) {
	const char *path = job->options->output;
	bool written = outfile_probe(path) && prepare(job) && render_tiles(job) &&
		outfile_replace(path, write_page, &job->page);
	if (written && job->options->json) {
		print_tiles(job);
	}
	if (written && job->failures > 0) {
		log_error("%d of the %d tiles could not be rendered, and are left empty", job->failures,
			job->plan.count);
	}
	page_finish(&job->page);
	reel_finish(&job->reel);
	return written && job->failures == 0;
}

static bool output_is_allowed(const struct job *job) {
	const struct options *options = job->options;
	struct claims claims;
	claims_init(&claims, options);
	for (size_t i = 0; i < job->plan.file_count; i++) {
		claims_add_input(&claims, job->plan.files[i], "which the show reads");
	}
	bool allowed = (!options->json || claims_add_output(&claims, "-", "which --json writes")) &&
		claims_allow(&claims, options->output);
	claims_finish(&claims);
	return allowed;
}

static const char *find_misuse(const struct options *options) {
	if (!options->output) {
		return "sheet needs somewhere to write; add --output sheet.png";
	}
	if (strcmp(options->output, "-") != 0) {
		if (!path_has_extension(options->output, ".png")) {
			return "a sheet is a PNG; write --output sheet.png";
		}
	} else if (options->json || isatty(STDOUT_FILENO)) {
		return "the picture cannot share standard output with a terminal or with --json; write "
			   "--output sheet.png";
	}
	return options->system && options->preset_count > 0
		? "--system and --preset both choose the presets; give only one of them"
		: NULL;
}

int command_sheet(const struct options *options) {
	const char *misuse = find_misuse(options);
	if (misuse) {
		usage_error(COMMAND_SHEET, "%s", misuse);
		return STATUS_USAGE;
	}
	struct job job = {.options = options};
	int status = !plan_init(&job.plan, options) || !output_is_allowed(&job) ? STATUS_USAGE
		: make_sheet(&job)                                                  ? STATUS_DONE
																			: STATUS_FAILED;
	plan_finish(&job.plan);
	return status;
}
