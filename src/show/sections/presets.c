/* Reads each preset when it is first needed, after the presets from which it inherits. */
#include "show/sections/presets.h"

#include <assert.h>
#include <strings.h>

#include "base/nearest.h"
#include "show/load_state.h"
#include "show/sections/preset.h"
#include "show/values/palette.h"

static struct preset *resolve(struct reader *reader, struct definition *definition);

/* `child` is NULL, or the preset that names this one as its `from`, and so cannot mean itself. */
static struct preset *look_up(struct reader *reader, const struct library *library,
	const char *name, struct location location, const struct definition *child) {
	struct definition *definition = library_find(library, DEFINITION_PRESET, name, child);
	/* A saved preset hides a built-in one, so that it survives a release that takes its name. */
	bool is_own = definition && definition->library == library;
	const struct library *saved = is_own ? NULL : library_open_saved(reader, library, name);
	if (saved) {
		definition = library_find(saved, DEFINITION_PRESET, name, NULL);
		return definition && definition->library == saved ? resolve(reader, definition) : NULL;
	}
	bool itself = !definition && child && strcasecmp(child->name, name) == 0;
	if (itself || (definition && child && definition->state == DEFINITION_READING)) {
		report_error(&reader->report, location,
			"\"%s\" inherits from itself%s%s%s, which is a cycle; give it a system in place of "
			"from",
			child->name, itself ? "" : " through \"", itself ? "" : name, itself ? "" : "\"");
		return NULL;
	}
	if (!definition) {
		library_report_unknown(reader, library, DEFINITION_PRESET, name, location, child);
		return NULL;
	}
	return resolve(reader, definition);
}

struct preset *presets_look_up(struct reader *reader, const struct library *library,
	const char *name, struct location location) {
	return look_up(reader, library, name, location, NULL);
}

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
	palette_look_up(reader, &load_state(reader)->built_in, system->palette,
		setting_location(setting), &preset->assets.palette);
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
	const config_setting_t *from = setting_member(group, "from");
	const config_setting_t *named_system = setting_member(group, "system");
	if (!from && !named_system) {
		report_no_origin(reader, group);
		return false;
	}
	const struct system *system = read_system(reader, named_system);
	const char *name = value_word(reader, from, "from = \"mycelium\"");
	const struct preset *parent = name
		? look_up(reader, definition->library, name, setting_location(from), definition)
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

static struct preset *read_preset(struct reader *reader, const struct definition *definition) {
	struct preset *preset = arena_alloc(reader->arena, 1, sizeof(*preset));
	if (!section_is_group(reader, &preset_section, definition->setting) ||
		!read_origin(reader, definition, preset)) {
		return NULL;
	}
	preset->name = arena_strdup(reader->arena, definition->name);
	load_state(reader)->scope = definition->library;
	section_read(reader, &preset_section, definition->setting, preset);
	return preset;
}

static struct definition *parent_of(struct reader *reader, const struct definition *definition) {
	const config_setting_t *from = setting_member(definition->setting, "from");
	const char *name = setting_string(from) ? value_word(reader, from, "") : NULL;
	return name ? library_find(definition->library, DEFINITION_PRESET, name, definition) : NULL;
}

/* Reads the most distant ancestor first. Recursion would let a long line of them overflow the
 * stack. */
static struct preset *resolve(struct reader *reader, struct definition *definition) {
	assert(definition);
	struct definition *waiting = NULL;
	struct definition *next = definition;
	for (; next && next->state == DEFINITION_UNREAD; next = parent_of(reader, next)) {
		next->state = DEFINITION_READING;
		next->child = waiting;
		waiting = next;
	}
	for (; waiting; waiting = waiting->child) {
		waiting->preset = read_preset(reader, waiting);
		waiting->state = DEFINITION_READ;
	}
	return definition->preset;
}

void palettes_setting_read(struct reader *reader, const config_setting_t *setting, void *field) {
	(void)field;
	struct library *library = &load_state(reader)->own;
	library_add(reader, library, DEFINITION_PALETTE, setting);
	palettes_read_all(reader, library);
}

void presets_setting_read(struct reader *reader, const config_setting_t *setting, void *field) {
	(void)field;
	struct library *library = &load_state(reader)->own;
	library_add(reader, library, DEFINITION_PRESET, setting);
	const struct names *presets = &library->definitions[DEFINITION_PRESET];
	for (size_t i = 0; i < presets->count; i++) {
		resolve(reader, presets->values[i]);
	}
}
