/* A preset's `macros` group. */
#include "show/macro_map.h"

#include "show/printer.h"
#include "show/value.h"

/* Indexed by a move's `times`. */
static const char *const keys[] = {"plus", "times", "depth", "applied", NULL};
static const struct param applied_param = {.name = "applied", .max = 1};

struct macro_map *macro_map_copy(struct arena *arena, const struct macro_map *inherited) {
	struct macro_map *map = arena_alloc(arena, 1, sizeof(*map));
	for (int i = 0; i < MACRO_COUNT; i++) {
		map->depths[i][0] = inherited ? inherited->depths[i][0] : 1;
		map->depths[i][1] = inherited ? inherited->depths[i][1] : 1;
		map->applied[i] = macro_map_applied(inherited, i);
	}
	for (; inherited && map->move_count < inherited->move_count; map->move_count++) {
		map->moves = arena_grow(arena, map->moves, map->move_count, sizeof(*map->moves));
		map->moves[map->move_count] = inherited->moves[map->move_count];
	}
	return map;
}

static void read_depth(struct reader *reader, const config_setting_t *setting, double depth[2]) {
	static const struct param param = {.name = "depth", .max = 2};
	if (setting && config_setting_is_aggregate(setting)) {
		value_range(reader, setting, &param, &depth[0], &depth[1]);
	} else if (value_number(reader, setting, &param, &depth[0])) {
		depth[1] = depth[0];
	}
}

static bool read_move(struct reader *reader, const config_setting_t *setting,
	const struct system *system, struct macro_move *move) {
	const char *name = config_setting_name(setting);
	move->param = system_find_param(system, name);
	if (move->param < 0) {
		setting_error(reader, setting, "unknown key \"%s\" for %s; %s", name, system->name,
			target_param_advice(reader, system, name, NULL));
		return false;
	}
	const struct param *param = &system->params[move->param];
	if (param->fixed || param->kind != PARAM_NUMBER) {
		setting_error(reader, setting,
			"%s cannot change smoothly, so no macro can move it; set it outside macros", name);
		return false;
	}
	double span = param->max - param->min;
	struct param factor = {.name = name, .unit = "x", .min = 0.01, .max = 100};
	struct param offset = {.name = name, .unit = param->unit, .min = -span, .max = span};
	return value_range(
		reader, setting, move->times ? &factor : &offset, &move->ends[0], &move->ends[1]);
}

static void read_moves(struct reader *reader, const config_setting_t *macro,
	const struct system *system, struct macro_map *map, struct macro_move move) {
	const config_setting_t *group = config_setting_get_member(macro, keys[move.times]);
	if (!value_is_group(reader, group,
			move.times ? "times = { speed = [0.5, 2]; };" : "plus = { exposure = [-1, 1]; };")) {
		return;
	}
	const config_setting_t *offsets = move.times ? config_setting_get_member(macro, "plus") : NULL;
	for (unsigned i = 0; i < setting_count(group); i++) {
		const config_setting_t *setting = config_setting_get_elem(group, i);
		const char *name = config_setting_name(setting);
		if (offsets && config_setting_get_member(offsets, name)) {
			setting_error(reader, setting, "%s is under both times and plus; remove one", name);
		} else if (read_move(reader, setting, system, &move)) {
			struct macro_move *place = macro_map_find(map, &move);
			if (!place) {
				map->moves =
					arena_grow(reader->show->arena, map->moves, map->move_count, sizeof(move));
				place = &map->moves[map->move_count++];
			}
			*place = move;
		}
	}
}

void read_macro_map(struct reader *reader, const config_setting_t *group, struct preset *preset) {
	if (!value_is_group(reader, group, "macros = { energy = { depth = 0.5; }; };")) {
		return;
	}
	/* A copy, since the preset that this one is from shares its map. */
	struct macro_map *map = macro_map_copy(reader->show->arena, preset->macro_map);
	const char *names[MACRO_COUNT + 1] = {0};
	for (int i = 0; i < MACRO_COUNT; i++) {
		names[i] = macro_params[i].name;
	}
	value_check_keys(reader, group, names);
	for (enum macro macro = 0; macro < MACRO_COUNT; macro++) {
		const config_setting_t *setting = config_setting_get_member(group, names[macro]);
		if (setting && !config_setting_is_group(setting)) {
			setting_error(reader, setting,
				"a preset says what a macro does, not where it rests; write %s = { depth = 0.5; }, "
				"or move this to a macros group outside presets",
				names[macro]);
		} else if (setting) {
			value_check_keys(reader, setting, keys);
			read_depth(reader, config_setting_get_member(setting, "depth"), map->depths[macro]);
			value_member(reader, setting, &applied_param, &map->applied[macro]);
			for (int times = 0; times < 2; times++) {
				read_moves(reader, setting, preset->system, map,
					(struct macro_move){.macro = macro, .times = times});
			}
		}
	}
	preset->macro_map = map;
}

static void print_pair(FILE *file, const char *key, const double pair[2]) {
	fprintf(file, " %s = ", key);
	print_range(file, &(struct param){0}, pair[0], pair[1]);
	fputc(';', file);
}

static void print_moves(FILE *file, const struct preset *preset, enum macro macro, bool times) {
	bool any = false;
	for (int i = 0; i < preset->system->param_count; i++) {
		const struct macro_move *move =
			macro_map_find(preset->macro_map, &(struct macro_move){.macro = macro, .param = i});
		if (move && move->times == times) {
			if (!any) {
				fprintf(file, " %s = {", keys[times]);
			}
			print_pair(file, preset->system->params[i].name, move->ends);
			any = true;
		}
	}
	fputs(any ? " };" : "", file);
}

static bool is_changed(const struct macro_map *map, enum macro macro) {
	bool changed = map->depths[macro][0] != 1 || map->depths[macro][1] != 1 ||
		map->applied[macro] != MACRO_CENTRE;
	for (size_t i = 0; i < map->move_count; i++) {
		changed |= map->moves[i].macro == macro;
	}
	return changed;
}

void print_macro_map(FILE *file, const struct preset *preset) {
	bool any = false;
	for (enum macro macro = 0; preset->macro_map && macro < MACRO_COUNT; macro++) {
		if (is_changed(preset->macro_map, macro)) {
			fprintf(
				file, "%s      %s = {", any ? "" : "    macros = {\n", macro_params[macro].name);
			print_pair(file, "depth", preset->macro_map->depths[macro]);
			if (preset->macro_map->applied[macro] != MACRO_CENTRE) {
				fputs(" applied = ", file);
				print_number(file, preset->macro_map->applied[macro]);
				fputc(';', file);
			}
			print_moves(file, preset, macro, true);
			print_moves(file, preset, macro, false);
			fputs(" };\n", file);
			any = true;
		}
	}
	fputs(any ? "    };\n" : "", file);
}
