/* The short form of a show's presets, for when the full form would pass a playlist's limits. */
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "config/limits.h"
#include "show/load.h"
#include "show/printer.h"

/* A preset inherits from one of the last few that differed by more than this. */
#define PARENTS_MAX 64
#define LARGE_DIFFERENCE 256 /* bytes */

/* A preset's settings as they are printed. Each part is "" if it has nothing to say. */
struct printed_preset {
	const struct preset *preset;
	char *text; /* holds the parts */
	const char *description, *macros;
	const char *params[PARAM_MAX], *drifts[PARAM_MAX];
};

static const char *next_part(const char *part) {
	return part + strlen(part) + 1;
}

/* The caller frees `text`. */
static struct printed_preset print_parts(const struct preset *preset) {
	struct printed_preset printed = {.preset = preset};
	size_t size;
	FILE *file = print_open_text(&printed.text, &size);
	print_text_setting(file, "    ", "description", preset->description);
	fputc('\0', file);
	print_macro_map(file, preset);
	for (int i = 0; i < preset->system->param_count; i++) {
		fputc('\0', file);
		print_param(file, preset, i);
		fputc('\0', file);
		print_param_drift(file, preset, i);
	}
	print_close_text(file);
	printed.description = printed.text;
	const char *part = printed.macros = next_part(printed.description);
	for (int i = 0; i < preset->system->param_count; i++) {
		printed.params[i] = next_part(part);
		part = printed.drifts[i] = next_part(printed.params[i]);
	}
	return printed;
}

/* Setting a parameter ends the drift that it inherited, so the two go together. */
static bool share_param(const struct printed_preset *a, const struct printed_preset *b, int index) {
	return strcmp(a->params[index], b->params[index]) == 0 &&
		strcmp(a->drifts[index], b->drifts[index]) == 0;
}

static const char *unless_inherited(const char *part, const char *parents_part) {
	return strcmp(part, parents_part) == 0 ? "" : part;
}

/* The bytes that `child` needs besides `from`, or SIZE_MAX if it cannot inherit from `parent`. */
static size_t difference(const struct printed_preset *child, const struct printed_preset *parent) {
	/* A child can add to the macros that it inherits, but cannot drop any. */
	if (!parent->preset || parent->preset->system != child->preset->system ||
		(*parent->macros && strcmp(child->macros, parent->macros) != 0)) {
		return SIZE_MAX;
	}
	size_t size = strlen(unless_inherited(child->description, parent->description)) +
		strlen(unless_inherited(child->macros, parent->macros));
	for (int i = 0; i < child->preset->system->param_count; i++) {
		if (!share_param(child, parent, i)) {
			size += strlen(child->params[i]) + strlen(child->drifts[i]);
		}
	}
	return size;
}

static void print_child(
	FILE *file, const struct printed_preset *child, const struct printed_preset *parent) {
	fprintf(file, "  %s = {\n", child->preset->name);
	print_text_setting(file, "    ", "from", parent->preset->name);
	fputs(unless_inherited(child->description, parent->description), file);
	bool inherited[PARAM_MAX] = {0};
	for (int i = 0; i < child->preset->system->param_count; i++) {
		inherited[i] = share_param(child, parent, i);
	}
	print_params(file, child->preset, inherited);
	fputs(unless_inherited(child->macros, parent->macros), file);
	fputs("  };\n", file);
}

static bool is_built_in(const struct printed_preset *printed, const struct show *built_in) {
	for (size_t i = 0; built_in && i < built_in->preset_count; i++) {
		if (strcmp(built_in->presets[i]->name, printed->preset->name) == 0) {
			struct printed_preset other = print_parts(built_in->presets[i]);
			bool same = difference(printed, &other) == 0;
			free(other.text);
			return same;
		}
	}
	return false;
}

void print_presets_as_differences(FILE *file, const struct show *show) {
	/* A playlist at the limit of its own presets may play built-in ones too. */
	struct show *built_in = show->all_preset_count > LIMIT_DEFINITIONS
		? show_load(&(struct show_request){.every_preset = true})
		: NULL;
	struct arena *arena = arena_create();
	struct printed_preset *parents = arena_alloc(arena, PARENTS_MAX, sizeof(*parents));
	size_t oldest = 0;
	for (size_t i = 0; i < show->all_preset_count; i++) {
		struct printed_preset child = print_parts(show->all_presets[i]);
		if (is_built_in(&child, built_in)) {
			free(child.text);
			continue;
		}
		const struct printed_preset *nearest = NULL;
		size_t least = SIZE_MAX;
		for (size_t j = 0; j < PARENTS_MAX && least > 0; j++) {
			size_t size = difference(&child, &parents[j]);
			nearest = size < least ? &parents[j] : nearest;
			least = size < least ? size : least;
		}
		if (nearest) {
			print_child(file, &child, nearest);
		} else {
			print_preset(file, child.preset);
		}
		if (least > LARGE_DIFFERENCE) {
			free(parents[oldest].text);
			parents[oldest] = child;
			oldest = (oldest + 1) % PARENTS_MAX;
		} else {
			free(child.text);
		}
	}
	for (size_t i = 0; i < PARENTS_MAX; i++) {
		free(parents[i].text);
	}
	arena_destroy(arena);
	show_destroy(built_in);
}
