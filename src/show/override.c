/* Splits a KEY=VALUE, finds what the key names, and reads the value into the show. */
#include "show/override.h"

#include <string.h>

#include "show/load_state.h"
#include "show/sections/preset.h"
#include "show/sections/sections.h"
#include "show/values/target.h"

static void report_unused(struct reader *reader, struct location location, const char *key) {
	const struct show *show = load_state(reader)->show;
	struct target_ref target;
	bool found = target_find(key, &target);
	if (found && target.layer > 1) {
		report_error(&reader->report, location,
			"no preset that is played has this parameter in layer %d; leave out \"layer.%d.\"",
			target.layer, target.layer);
		return;
	}
	const struct system *owner = found ? target.system : NULL;
	for (const struct system *const *system = systems; *system && !owner; system++) {
		owner = system_find_param(*system, key) >= 0 ? *system : NULL;
	}
	if (owner) {
		report_error(&reader->report, location,
			"\"%s\" belongs to %s, and no %s preset is played; choose one with --preset", key,
			owner->name, owner->name);
		return;
	}
	/* If only one preset is played, suggest a name without a prefix, as the key was typed. */
	const char *advice = strchr(key, '.') || show->all_preset_count != 1
		? target_advice(reader, key)
		: target_param_advice(reader, show->all_presets[0]->system, key, NULL);
	report_error(&reader->report, location, "unknown parameter \"%s\"; %s", key, advice);
}

static void set_fader(struct reader *reader, struct location location, const char *key,
	const struct target_ref *target, const char *value) {
	struct show *show = load_state(reader)->show;
	bool is_master =
		target->kind == TARGET_MASTER && section_find(&master_section, target->param->name);
	if (!is_master && target->kind != TARGET_MACRO) {
		report_error(&reader->report, location,
			"%s is for live play; use `throng ctl` on a running player", key);
		return;
	}
	value_number(reader, reader_parse_value(reader, location, target->param->name, value, false),
		target->param, &(is_master ? show->masters : show->macros)[target->index]);
}

/* Returns false if no preset of this system is played. */
static bool set_param(struct reader *reader, struct location location, const struct system *system,
	int index, const char *value) {
	struct load_state *state = load_state(reader);
	const struct param *param = &system->params[index];
	const config_setting_t *setting = NULL;
	bool used = false;
	state->scope = &state->own;
	for (size_t i = 0; i < state->show->all_preset_count; i++) {
		struct preset *preset = (struct preset *)state->show->all_presets[i];
		if (preset->system != system) {
			continue;
		}
		if (!used) {
			setting = reader_parse_value(
				reader, location, param->name, value, param->kind == PARAM_IMAGE);
			used = true;
		}
		if (setting) {
			preset_read_param(reader, setting, preset, index);
		}
	}
	return used;
}

void override_apply(struct reader *reader, const char *text) {
	struct location location = {arena_printf(reader->scratch, "--set %.200s", text), 0};
	const char *equals = strchr(text, '=');
	if (!equals || equals == text) {
		report_error(
			&reader->report, location, "this is not KEY=VALUE; write it as in --set speed=60");
		return;
	}
	char *key = value_lower(reader, text);
	key[strcspn(key, " =")] = '\0';
	const char *value = equals + 1 + strspn(equals + 1, " ");

	struct target_ref target;
	if (target_find(key, &target) && target.kind != TARGET_PARAM) {
		set_fader(reader, location, key, &target, value);
		return;
	}
	int layer;
	target_split_layer(key, &layer);
	bool used = false;
	for (const struct system *const *system = systems; *system && layer <= 1; system++) {
		int index = target_index_in(*system, key);
		used |= index >= 0 && set_param(reader, location, *system, index, value);
	}
	/* With no presets, the error that lost them has been reported, and this one would mislead. */
	if (!used && load_state(reader)->show->all_preset_count > 0) {
		report_unused(reader, location, key);
	}
}
