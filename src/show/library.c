/* Finds presets and palettes by name, and reads each at most once. */
#include <string.h>
#include <strings.h>

#include "base/embed.h"
#include "base/nearest.h"
#include "show/value.h"

#define BUILT_IN_PRESETS "playlists/presets/"

enum shelf {
	SHELF_PRESETS,
	SHELF_PALETTES,
};

static struct definition *shelf_of(const struct library *library, enum shelf shelf, size_t *count) {
	*count = shelf == SHELF_PRESETS ? library->preset_count : library->palette_count;
	return shelf == SHELF_PRESETS ? library->presets : library->palettes;
}

static const char *name_of(const struct definition *definition) {
	return config_setting_name(definition->setting);
}

static struct definition *find(const struct library *library, enum shelf shelf, const char *name,
	const struct definition *except) {
	for (; library; library = library->outer) {
		const struct definition *definition = names_find(
			shelf == SHELF_PRESETS ? &library->preset_names : &library->palette_names, name);
		if (definition && definition != except) {
			return (struct definition *)definition;
		}
	}
	return NULL;
}

static void report_unknown(struct reader *reader, const struct library *library, enum shelf shelf,
	const char *name, struct location location, const struct definition *except) {
	if (reader->report.partial) {
		return;
	}
	struct nearest nearest = {.typed = name};
	for (; library && !reader->report.full; library = library->outer) {
		size_t count;
		const struct definition *definitions = shelf_of(library, shelf, &count);
		for (size_t i = 0; i < count; i++) {
			if (&definitions[i] != except) {
				nearest_offer(&nearest, name_of(&definitions[i]));
			}
		}
	}
	struct saved *saved = shelf == SHELF_PRESETS ? reader->saved : NULL;
	for (; saved; saved = saved->next) {
		nearest_offer(&nearest, saved->name);
	}
	const char *kind = shelf == SHELF_PRESETS ? "preset" : "palette";
	if (shelf == SHELF_PRESETS && system_find(value_lower(reader, name))) {
		report_error(&reader->report, location,
			"\"%s\" is a system, not a preset; define a preset with system = \"%s\", or see "
			"`throng list presets`",
			name, name);
	} else if (nearest.name) {
		report_error(&reader->report, location, "unknown %s \"%s\"; did you mean \"%s\"?", kind,
			name, nearest.name);
	} else {
		report_error(&reader->report, location,
			"unknown %s \"%s\"; define it under %ss, or see `throng list %ss`", kind, name, kind,
			kind);
	}
}

/* The members of `group` are in parts; see normalise.h. */
static void add_group(struct reader *reader, struct library *library, const config_setting_t *group,
	struct definition **definitions, size_t *count) {
	for (unsigned i = 0; i < setting_count(group); i++) {
		const config_setting_t *part = config_setting_get_elem(group, i);
		for (unsigned j = 0; j < setting_count(part); j++) {
			*definitions = arena_grow(reader->scratch, *definitions, *count, sizeof(**definitions));
			(*definitions)[(*count)++] = (struct definition){
				.setting = config_setting_get_elem(part, j), .library = library};
		}
	}
}

static struct names index_of(
	struct reader *reader, const struct definition *definitions, size_t count) {
	struct names names = {0};
	for (size_t i = 0; i < count; i++) {
		const char *name = name_of(&definitions[i]);
		/* One group cannot hold a name twice, but the built-in files each have a group. */
		const struct definition *first = names_find(&names, name);
		if (first) {
			setting_error(reader, definitions[i].setting,
				"\"%s\" is already defined in %s; rename one", name,
				setting_location(first->setting).file);
		} else {
			names_add(&names, reader->scratch, name, &definitions[i]);
		}
	}
	return names;
}

void library_add(struct reader *reader, struct library *library, const config_setting_t *root) {
	const config_setting_t *presets = config_setting_get_member(root, "presets");
	if (value_is_group(reader, presets, "presets = { mine = { from = \"mycelium\"; }; };")) {
		add_group(reader, library, presets, &library->presets, &library->preset_count);
	}
	const config_setting_t *palettes = config_setting_get_member(root, "palettes");
	if (value_is_group(reader, palettes, "palettes = { mine = [\"#000010\", \"#ffd080\"]; };")) {
		add_group(reader, library, palettes, &library->palettes, &library->palette_count);
	}
	library->preset_names = index_of(reader, library->presets, library->preset_count);
	library->palette_names = index_of(reader, library->palettes, library->palette_count);
}

void read_built_in_library(struct reader *reader) {
	static const char *const keys[] = {"presets", "palettes", NULL};
	for (const struct embedded_file *file = embedded_files; file->path; file++) {
		if (strncmp(file->path, BUILT_IN_PRESETS, strlen(BUILT_IN_PRESETS)) != 0) {
			continue;
		}
		const config_setting_t *root = read_embedded(reader, file->path);
		if (root) {
			value_check_keys(reader, root, keys);
			library_add(reader, &reader->built_in, root);
		}
	}
}

static struct definition *parent_of(struct reader *reader, const struct definition *definition) {
	const config_setting_t *from = config_setting_get_member(definition->setting, "from");
	const char *name =
		from && config_setting_get_string(from) ? value_word(reader, from, "") : NULL;
	return name ? find(definition->library, SHELF_PRESETS, name, definition) : NULL;
}

/* Reads the eldest ancestor first. Recursion would let a long line of them overflow the stack. */
static struct preset *resolve_preset(struct reader *reader, struct definition *definition) {
	struct definition *waiting = NULL;
	struct definition *next = definition;
	for (; next && next->state == DEFINITION_UNREAD; next = parent_of(reader, next)) {
		next->state = DEFINITION_READING;
		next->heir = waiting;
		waiting = next;
	}
	for (; waiting; waiting = waiting->heir) {
		waiting->preset = read_preset(reader, waiting);
		waiting->state = DEFINITION_READ;
	}
	return definition->preset;
}

static bool resolve_palette(struct reader *reader, struct definition *definition) {
	if (definition->state == DEFINITION_UNREAD) {
		read_stops(reader, definition->setting, &definition->palette);
		definition->state = DEFINITION_READ;
	}
	return definition->palette.count > 0;
}

void library_check(struct reader *reader, const struct library *library) {
	for (size_t i = 0; i < library->palette_count; i++) {
		resolve_palette(reader, &library->palettes[i]);
	}
	for (size_t i = 0; i < library->preset_count; i++) {
		resolve_preset(reader, &library->presets[i]);
	}
}

struct preset *library_preset(struct reader *reader, const struct library *library,
	const char *name, struct location location, const struct definition *asker) {
	struct definition *definition = find(library, SHELF_PRESETS, name, asker);
	/* Ahead of the built-in ones, so that a name which a later release takes still means this. */
	const struct library *saved =
		library == &reader->own && (!definition || definition->library != library)
		? saved_library(reader, name)
		: NULL;
	if (saved) {
		definition = (struct definition *)names_find(&saved->preset_names, name);
		return definition ? resolve_preset(reader, definition) : NULL;
	}
	bool itself = !definition && asker && strcasecmp(name_of(asker), name) == 0;
	if (itself || (definition && asker && definition->state == DEFINITION_READING)) {
		report_error(&reader->report, location,
			"\"%s\" inherits from itself%s%s%s, which is a cycle; give it a system in place of "
			"from",
			name_of(asker), itself ? "" : " through \"", itself ? "" : name, itself ? "" : "\"");
		return NULL;
	}
	if (!definition) {
		report_unknown(reader, library, SHELF_PRESETS, name, location, asker);
		return NULL;
	}
	return resolve_preset(reader, definition);
}

bool library_palette(struct reader *reader, const struct library *library, const char *name,
	struct location location, struct palette *palette) {
	struct definition *definition = find(library, SHELF_PALETTES, name, NULL);
	if (!definition) {
		report_unknown(reader, library, SHELF_PALETTES, name, location, NULL);
		return false;
	}
	if (!resolve_palette(reader, definition)) {
		return false;
	}
	*palette = definition->palette;
	return true;
}
