/* Reads a target from a setting, and finds the nearest name to a mistyped one. */
#include "show/values/target.h"

#include <string.h>

#include "base/nearest.h"
#include "config/value.h"

static void offer_all(struct nearest *nearest, const char *const *names) {
	for (; names && *names; names++) {
		nearest_offer(nearest, *names);
	}
}

static void offer_params(struct nearest *nearest, const struct system *system) {
	for (int i = 0; i < system->param_count; i++) {
		nearest_offer(nearest, system->params[i].name);
	}
}

/* The prefix for `param`: the one that was typed if it fits, else the widest that does. */
static const char *prefix_for(struct reader *reader, const char *param, const char *typed_prefix) {
	struct target_ref target;
	if (target_find(arena_printf(reader->scratch, "%s.%s", typed_prefix, param), &target)) {
		return typed_prefix;
	}
	struct nearest nearest = {.typed = typed_prefix};
	const char *first = NULL;
	for (const struct system *const *system = systems; *system; system++) {
		int index = system_find_param(*system, param);
		if (index >= 0) {
			nearest_offer(&nearest, (*system)->name);
			first = first ? first : index < COMMON_PARAM_COUNT ? TARGET_PICTURE : (*system)->name;
		}
	}
	return nearest.name ? nearest.name : first;
}

/* Offers the actions, the macros and the masters. */
static void offer_other_targets(struct reader *reader, struct nearest *nearest) {
	char name[TARGET_NAME_MAX];
	for (enum action action = 0; action < PLAIN_ACTION_COUNT; action++) {
		nearest_offer(nearest, action_specs[action].name);
	}
	for (int i = 0; i < MACRO_COUNT + MASTER_COUNT; i++) {
		struct target_ref target = target_of_fader(i);
		if (strcmp(target.param->name, nearest->typed) == 0) {
			nearest->name = arena_strdup(reader->scratch, target_name(&target, name));
			nearest->distance = 1;
			return;
		}
		nearest_offer(nearest, arena_strdup(reader->scratch, target_name(&target, name)));
	}
}

const char *target_advice(struct reader *reader, const char *typed) {
	if (reader->report.full) {
		return "";
	}
	int layer;
	const char *whole = typed;
	typed = target_split_layer(whole, &layer);
	const char *layer_prefix = arena_strndup(reader->scratch, whole, (size_t)(typed - whole));
	if (strncmp(typed, TARGET_LAYER ".", strlen(TARGET_LAYER ".")) == 0) {
		return arena_printf(reader->scratch,
			"name one layer from 1 to %d and then a parameter, as in \"layer.1.slime.speed\"",
			LAYERS_MAX);
	}
	struct target_ref target;
	if (layer && target_find(typed, &target)) {
		return arena_printf(reader->scratch,
			"only a system's parameters belong to a layer, so write \"%s\"", typed);
	}
	const char *dot = strchr(typed, '.');
	const char *prefix = arena_strndup(reader->scratch, typed, dot ? (size_t)(dot - typed) : 0);
	struct nearest param = {.typed = dot ? dot + 1 : typed};
	if (system_find(prefix)) {
		offer_params(&param, system_find(prefix));
	}
	for (const struct system *const *system = systems; *system; system++) {
		offer_params(&param, *system);
	}
	struct nearest other = {.typed = typed};
	offer_other_targets(reader, &other);

	if (strcmp(prefix, "macro") == 0 && !other.name) {
		return "the macros are energy, scale, order, flow, trails, weight, colour and glow";
	}
	if (other.name && (!param.name || other.distance <= param.distance)) {
		return arena_printf(reader->scratch, "did you mean \"%s\"?", other.name);
	}
	if (param.name) {
		return arena_printf(reader->scratch, "did you mean \"%s%s.%s\"?", layer_prefix,
			prefix_for(reader, param.name, prefix), param.name);
	}
	return "see `throng list params`, and write one as in \"slime.speed\"";
}

const char *target_param_advice(struct reader *reader, const struct system *system,
	const char *typed, const char *const *others) {
	if (reader->report.full) {
		return "";
	}
	struct nearest nearest = {.typed = typed};
	offer_params(&nearest, system);
	offer_all(&nearest, others);
	for (const struct system *const *other = systems; *other && !nearest.name; other++) {
		if (system_find_param(*other, typed) >= 0) {
			return arena_printf(reader->scratch, "it belongs to %s, so remove it", (*other)->name);
		}
	}
	return nearest.name ? arena_printf(reader->scratch, "did you mean \"%s\"?", nearest.name)
						: "see `throng list params`";
}

bool target_read(
	struct reader *reader, const config_setting_t *setting, struct target_ref *target) {
	const char *text = value_word(reader, setting, "target = \"slime.speed\"");
	if (!text) {
		return false;
	}
	const char *name = value_lower(reader, text);
	if (!target_find(name, target)) {
		setting_error(
			reader, setting, "unknown target \"%s\"; %s", text, target_advice(reader, name));
		return false;
	}
	if (target->param && !target_moves(target)) {
		setting_error(reader, setting,
			"%s is fixed once a preset starts, so no control can move it; set it in a preset",
			name);
		return false;
	}
	return true;
}

void target_print(struct printer *printer, const void *target) {
	char name[TARGET_NAME_MAX];
	print_string(printer, target_name(target, name));
}

void target_report_unknown_param(struct reader *reader, const struct system *system,
	const config_setting_t *setting, const char *const *other_keys) {
	const char *key = config_setting_name(setting);
	setting_error(reader, setting, "unknown key \"%s\" for %s; %s", key, system->name,
		target_param_advice(reader, system, key, other_keys));
}
