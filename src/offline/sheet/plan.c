#include "offline/sheet/plan.h"

#include <math.h>
#include <string.h>

#include "base/usage.h"
#include "display/layout.h"
#include "offline/sheet/sweep.h"

/* Up to this many tiles are laid out in a single row. */
#define ROW_MAX 5

/* A preset that the sheet shows. */
struct subject {
	const char *name;
	const struct system *system;
};

struct planner {
	struct sheet_plan *plan;
	const struct offline_config *config;
	struct show *library; /* every preset and palette that needs no playlist */
	struct subject *subjects;
	size_t subject_count;
};

/* The playlist reader blames --set for every setting, so this corrects that for a sweep's. */
static void print_error(void *data, bool is_error, const char *line) {
	static const char set[] = "--set ";
	const struct offline_config *config = ((const struct planner *)data)->config;
	bool swept = strncmp(line, set, strlen(set)) == 0 && config->sweeps.count > 0;
	for (size_t i = 0; swept && i < config->request.setting_count; i++) {
		swept = strncmp(line + strlen(set), config->request.settings[i],
					strlen(config->request.settings[i])) != 0;
	}
	if (is_error) {
		fprintf(stderr, "%s%s\n", swept ? "--sweep " : "", swept ? line + strlen(set) : line);
	}
}

static struct show *load_show(const struct planner *planner, const struct show_request *request) {
	struct show *show = show_load(request);
	if (show) {
		overwrite_guard_add_show(&planner->plan->guard, show);
	}
	return show;
}

/* The playlist is read for every tile, so it cannot be a pipe, and its warnings are left out. */
static struct show *load_preset(
	const struct planner *planner, const char *name, const char *const *settings, size_t count) {
	return load_show(planner,
		&(struct show_request){
			.path = planner->config->request.path,
			.files_only = true,
			.preset = name,
			.settings = settings,
			.setting_count = count,
			.reporter = {.report = print_error, .data = (void *)planner},
		});
}

static void add_subject(struct planner *planner, const struct preset *preset) {
	struct arena *arena = planner->plan->arena;
	planner->subjects =
		arena_grow(arena, planner->subjects, planner->subject_count, sizeof(struct subject));
	planner->subjects[planner->subject_count++] =
		(struct subject){arena_strdup(arena, preset->name), preset->system};
}

static bool add_named(struct planner *planner, const char *names) {
	char *rest = arena_strdup(planner->plan->arena, names);
	for (const char *name; (name = strtok_r(rest, ", ", &rest));) {
		struct show *show = load_preset(planner, name, NULL, 0);
		if (!show) {
			return false;
		}
		add_subject(planner, show->entries[0].preset);
		show_destroy(show);
	}
	return true;
}

/*
 * Adds the presets of the chosen system that have every swept parameter. If there are none, it adds
 * them regardless, so that loading one explains the mistake.
 */
static void add_fitting(struct planner *planner, const struct show *show) {
	const struct offline_config *config = planner->config;
	for (int strict = 1; strict >= 0 && planner->subject_count == 0; strict--) {
		for (size_t i = 0; i < show->all_preset_count; i++) {
			const struct preset *preset = show->all_presets[i];
			bool fits = !config->system || config->system == preset->system;
			for (size_t j = 0; strict && j < config->sweeps.count; j++) {
				fits = fits && setting_param(config->sweeps.items[j], preset->system);
			}
			if (fits) {
				add_subject(planner, preset);
			}
		}
	}
}

static struct screen_size upright_size(
	const struct offline_config *config, const struct show *show) {
	const struct display_config *display = &show->display;
	if (!config->size.width) {
		return layout_natural_size(display, WHOLE_WALL);
	}
	bool sideways = display->screen_count == 0 && display->rotate % 180 != 0;
	return sideways ? (struct screen_size){config->size.height, config->size.width} : config->size;
}

static bool choose_subjects(struct planner *planner) {
	const struct offline_config *config = planner->config;
	struct show_request request = config->request;
	request.files_only = true;
	request.setting_count = 0;
	struct show *playlist = config->request.path ? load_show(planner, &request) : NULL;
	bool chosen = playlist || !config->request.path;
	for (size_t i = 0; chosen && i < config->presets.count; i++) {
		chosen = add_named(planner, config->presets.items[i]);
	}
	if (chosen && config->presets.count == 0) {
		add_fitting(planner, playlist ? playlist : planner->library);
	}
	planner->plan->size = upright_size(config, playlist ? playlist : planner->library);
	show_destroy(playlist);
	if (chosen && planner->subject_count == 0) {
		usage_error("no preset is left to show; %s",
			config->system ? "the playlist has none of that --system" : "give --preset a name");
	}
	return chosen && planner->subject_count > 0;
}

static bool suits_any(const struct planner *planner, const char *setting) {
	for (size_t i = 0; i < planner->subject_count; i++) {
		if (setting_param(setting, planner->subjects[i].system)) {
			return true;
		}
	}
	return false;
}

static bool add_tile(struct planner *planner, const struct subject *subject, struct tile tile) {
	const struct offline_config *config = planner->config;
	struct sheet_plan *plan = planner->plan;
	if (plan->count == TILES_MAX) {
		usage_error(
			"a sheet holds %d tiles at most; choose fewer with --preset or --system, or sweep "
			"fewer values",
			TILES_MAX);
		return false;
	}
	const char **settings = (const char **)arena_alloc(
		plan->arena, config->request.setting_count + SWEEPS_MAX, sizeof(*settings));
	size_t count = 0;
	/* A setting that suits no preset is passed on, for the reader to refuse. */
	for (size_t i = 0; i < config->request.setting_count; i++) {
		const char *setting = config->request.settings[i];
		if (setting_param(setting, subject->system) || !suits_any(planner, setting)) {
			settings[count++] = setting;
		}
	}
	for (size_t i = 0; i < config->sweeps.count; i++) {
		settings[count++] = tile.settings[i];
	}
	tile.show = load_preset(planner, subject->name, settings, count);
	if (!tile.show) {
		return false;
	}
	tile.preset = tile.show->entries[0].preset;
	/* A tile shows the preset upright, without the rotation or keystone of any screen. */
	tile.show->display = (struct display_config){0};
	plan->tiles[plan->count++] = tile;
	return true;
}

/* Reports an unknown key by loading it, because the playlist reader suggests the right name. */
static void refuse_key(
	const struct planner *planner, const struct subject *subject, const char *sweep) {
	const struct offline_config *config = planner->config;
	const char *setting =
		strchr(sweep, '=') ? sweep : arena_printf(planner->plan->arena, "%s=...", sweep);
	bool chosen = config->system || config->presets.count > 0 ||
		setting_param(config->sweeps.items[0], subject->system);
	struct show *show = load_preset(planner, chosen ? subject->name : NULL, &setting, 1);
	if (show) {
		usage_error(
			"--sweep %s: %s has no such parameter; choose another --preset", sweep, subject->name);
	}
	show_destroy(show);
}

static bool expand_sweeps(
	const struct planner *planner, const struct subject *subject, struct sweep sweeps[SWEEPS_MAX]) {
	const struct offline_config *config = planner->config;
	for (size_t i = 0; i < config->sweeps.count; i++) {
		const char *text = config->sweeps.items[i];
		sweeps[i] = (struct sweep){
			planner->plan->arena, text, .param = setting_param(text, subject->system)};
		if (!sweeps[i].param) {
			refuse_key(planner, subject, text);
			return false;
		}
		if (i > 0 && sweeps[i].param == sweeps[0].param) {
			usage_error(
				"%s is swept twice; sweep it once, over all its values", sweeps[i].param->name);
			return false;
		}
		if (!sweep_expand(&sweeps[i], planner->library)) {
			return false;
		}
	}
	return true;
}

/* The first sweep runs across. The second runs down, and so do the presets. */
static bool add_tiles(struct planner *planner, const struct subject *subject) {
	const char *no_setting = NULL;
	const struct sweep absent = {.settings = &no_setting, .count = 1};
	struct sweep sweeps[SWEEPS_MAX] = {absent, absent};
	struct sheet_plan *plan = planner->plan;
	if (!expand_sweeps(planner, subject, sweeps)) {
		return false;
	}
	for (size_t y = 0; y < sweeps[1].count; y++, plan->rows++) {
		for (size_t x = 0; x < sweeps[0].count; x++) {
			struct tile tile = {.settings = {sweeps[0].settings[x], sweeps[1].settings[y]},
				.column = (int)x,
				.row = plan->rows};
			if (!add_tile(planner, subject, tile)) {
				return false;
			}
			plan->columns = tile.column < plan->columns ? plan->columns : tile.column + 1;
		}
	}
	return true;
}

/* One row or column is folded into a grid. A table keeps its shape unless `columns` is given. */
static void arrange(struct sheet_plan *plan, int columns) {
	if (columns == 0 && plan->columns > 1 && plan->rows > 1) {
		return;
	}
	if (columns == 0) {
		columns = plan->count <= ROW_MAX ? plan->count : (int)ceil(sqrt(plan->count));
	}
	plan->columns = columns < plan->count ? columns : plan->count;
	for (int i = 0; i < plan->count; i++) {
		plan->tiles[i].column = i % plan->columns;
		plan->tiles[i].row = i / plan->columns;
	}
	plan->rows = plan->tiles[plan->count - 1].row + 1;
}

bool sheet_plan_init(struct sheet_plan *plan, const struct offline_config *config) {
	*plan = (struct sheet_plan){.arena = arena_create()};
	overwrite_guard_init(&plan->guard, config->shader_dir);
	struct planner planner = {.plan = plan, .config = config};
	planner.library = load_show(&planner,
		&(struct show_request){
			.every_preset = true,
			.saved_too = !config->request.path && config->presets.count == 0,
			.reporter = {.report = print_error, .data = &planner},
		});
	bool planned = planner.library && choose_subjects(&planner);
	for (size_t i = 0; planned && i < planner.subject_count; i++) {
		planned = add_tiles(&planner, &planner.subjects[i]);
	}
	show_destroy(planner.library);
	if (planned) {
		arrange(plan, config->columns);
	}
	return planned;
}

void sheet_plan_finish(struct sheet_plan *plan) {
	for (int i = 0; i < plan->count; i++) {
		show_destroy(plan->tiles[i].show);
	}
	overwrite_guard_finish(&plan->guard);
	arena_destroy(plan->arena);
}
