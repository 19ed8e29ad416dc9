/* One preset: where it starts from, then its parameters, then its drift. */
#include "base/nearest.h"
#include "show/target.h"
#include "show/value.h"

static const char *const own_keys[] = {"system", "from", "description", "drift", "macros", NULL};

static const struct system *read_system(struct reader *reader, const config_setting_t *setting) {
	const char *names[SYSTEM_MAX + 1] = {0};
	for (int i = 0; systems[i]; i++) {
		names[i] = systems[i]->name;
	}
	struct param param = {.name = "system", .kind = PARAM_CHOICE, .choices = names};
	double index;
	return value_number(reader, setting, &param, &index) ? systems[(int)index] : NULL;
}

static void start_from_defaults(struct reader *reader, const config_setting_t *setting,
	const struct system *system, struct preset *preset) {
	*preset = (struct preset){.system = system, .description = "", .image_path = ""};
	for (int i = 0; i < system->param_count; i++) {
		preset->values[i] = system->params[i].initial;
	}
	library_palette(reader, &reader->built_in, system->palette, setting_location(setting),
		&preset->assets.palette);
}

static void report_no_origin(struct reader *reader, const config_setting_t *group) {
	static const char *const origins[] = {"system", "from", NULL};
	for (unsigned i = 0; i < setting_count(group); i++) {
		const config_setting_t *member = config_setting_get_elem(group, i);
		const char *key = config_setting_name(member);
		const char *meant = nearest_of(key, origins);
		if (meant) {
			setting_error(reader, member, "unknown key \"%s\"; did you mean \"%s\"?", key, meant);
			return;
		}
	}
	setting_error(reader, group,
		"preset \"%s\" has no system; add system = \"%s\", or from = \"NAME\" to inherit",
		config_setting_name(group), systems[0]->name);
}

/* Fills `preset` from its parent or from its system's defaults. */
static bool read_origin(
	struct reader *reader, const struct definition *definition, struct preset *preset) {
	const config_setting_t *group = definition->setting;
	const config_setting_t *from = config_setting_get_member(group, "from");
	const config_setting_t *named_system = config_setting_get_member(group, "system");
	if (!from && !named_system) {
		report_no_origin(reader, group);
		return false;
	}
	const struct system *system = read_system(reader, named_system);
	const char *name = value_word(reader, from, "from = \"mycelium\"");
	const struct preset *parent = name
		? library_preset(reader, definition->library, name, setting_location(from), definition)
		: NULL;
	if (parent && system && parent->system != system) {
		setting_error(reader, named_system,
			"\"%s\" is a %s preset, not %s; remove either system or from", parent->name,
			parent->system->name, system->name);
	}
	if (system && (!parent || parent->system != system)) {
		start_from_defaults(reader, named_system, system, preset);
	} else if (parent) {
		*preset = *parent;
	}
	return preset->system != NULL;
}

void read_param(struct reader *reader, const struct library *library,
	const config_setting_t *setting, struct preset *preset, int index) {
	const struct param *param = &preset->system->params[index];
	switch (param->kind) {
	case PARAM_PALETTE:
		read_palette(reader, library, setting, &preset->assets.palette);
		break;
	case PARAM_IMAGE:
		read_image(reader, setting, preset);
		break;
	case PARAM_SHAPES:
		read_shapes(reader, setting, &preset->assets);
		break;
	default:
		value_number(reader, setting, param, &preset->values[index]);
		preset->drift[index] = (struct drift){0};
	}
}

/* The index of the parameter that `setting` names, or -1. */
static int find_param(struct reader *reader, const struct system *system,
	const config_setting_t *setting, const char *const *other_keys) {
	const char *key = config_setting_name(setting);
	int index = system_find_param(system, key);
	if (index < 0) {
		setting_error(reader, setting, "unknown key \"%s\" for %s; %s", key, system->name,
			target_param_advice(reader, system, key, other_keys));
	}
	return index;
}

static void read_drift(
	struct reader *reader, const config_setting_t *group, struct preset *preset) {
	if (!value_is_group(reader, group, "drift = { exposure = [-0.5, 0.5]; };")) {
		return;
	}
	for (unsigned i = 0; i < setting_count(group); i++) {
		const config_setting_t *setting = config_setting_get_elem(group, i);
		int index = find_param(reader, preset->system, setting, NULL);
		if (index < 0) {
			continue;
		}
		const struct param *param = &preset->system->params[index];
		struct drift *drift = &preset->drift[index];
		if (param->fixed || !param_is_numeric(param)) {
			setting_error(reader, setting,
				"%s is fixed once a preset starts, so it cannot drift; set it outside drift",
				param->name);
		} else {
			drift->enabled = value_range(reader, setting, param, &drift->from, &drift->to);
		}
	}
}

static void read_description(
	struct reader *reader, const config_setting_t *setting, struct preset *preset) {
	const char *text = value_text(reader, setting, "description = \"A few words\"");
	if (text) {
		preset->description = arena_strdup(reader->show->arena, text);
	}
}

struct preset *read_preset(struct reader *reader, const struct definition *definition) {
	const config_setting_t *group = definition->setting;
	struct preset *preset = arena_alloc(reader->show->arena, 1, sizeof(*preset));
	if (!value_is_group(reader, group, "NAME = { from = \"mycelium\"; speed = 60; };") ||
		!read_origin(reader, definition, preset)) {
		return NULL;
	}
	preset->name = arena_strdup(reader->show->arena, config_setting_name(group));
	read_description(reader, config_setting_get_member(group, "description"), preset);
	for (unsigned i = 0; i < setting_count(group); i++) {
		const config_setting_t *setting = config_setting_get_elem(group, i);
		if (value_find(own_keys, config_setting_name(setting)) < 0) {
			int index = find_param(reader, preset->system, setting, own_keys);
			if (index >= 0) {
				read_param(reader, definition->library, setting, preset, index);
			}
		}
	}
	read_drift(reader, config_setting_get_member(group, "drift"), preset);
	read_macro_map(reader, config_setting_get_member(group, "macros"), preset);
	return preset;
}
