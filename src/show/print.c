/* The canonical form of a show. Reading it and printing again gives the same bytes. */
#include "show/print.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/clock.h"
#include "base/utf8.h"
#include "show/characters.h"
#include "show/limits.h"
#include "show/printer.h"

#define TEXT_MAX ((long)LIMIT_TEXT_MIB << 20)
/* In the short form, a preset inherits from one of the last few that differed by more than this. */
#define PARENTS_MAX 64
#define LARGE_DIFFERENCE 256 /* bytes */

/* A preset's settings as they are printed. Each part is "" if it has nothing to say. */
struct printed_preset {
	const struct preset *preset;
	char *text; /* holds the parts */
	const char *description, *macros;
	const char *params[PARAM_MAX], *drifts[PARAM_MAX];
};

void print_string(FILE *file, const char *text) {
	fputc('"', file);
	while (*text) {
		uint32_t character;
		size_t length = utf8_decode(text, &character);
		/* Beyond the controls, these are what the reader would take for a quote or a line end. */
		if (length == 0 || utf8_is_control(character) || is_curly_quote(character) ||
			character == 0x2028 || character == 0x2029 || character == 0xfeff) {
			fprintf(file, "\\x%02x", (unsigned char)*text++);
			continue;
		}
		if (character == '"' || character == '\\') {
			fputc('\\', file);
		}
		fwrite(text, 1, length, file);
		text += length;
	}
	fputc('"', file);
}

void print_number(FILE *file, double number) {
	if (fabs(number) < INT_MAX && number == (int)number) {
		fprintf(file, "%d", (int)number);
		return;
	}
	char text[32];
	for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
		snprintf(text, sizeof(text), "%.*g", digits, number);
		if (strtod(text, NULL) == number) {
			break;
		}
	}
	fputs(text, file);
}

void print_value(FILE *file, const struct param *param, double value) {
	if (param->automatic && value == 0) {
		print_string(file, "auto");
	} else if (param->kind == PARAM_CHOICE) {
		print_string(file, param->choices[(int)value]);
	} else if (param->kind == PARAM_SWITCH) {
		fputs(value != 0 ? "true" : "false", file);
	} else {
		print_number(file, value);
	}
}

void print_range(FILE *file, const struct param *param, double from, double to) {
	fputc('[', file);
	print_value(file, param, from);
	fputs(", ", file);
	print_value(file, param, to);
	fputc(']', file);
}

void print_text_setting(FILE *file, const char *indent, const char *key, const char *text) {
	if (text) {
		fprintf(file, "%s%s = ", indent, key);
		print_string(file, text);
		fputs(";\n", file);
	}
}

static void print_palette(FILE *file, struct palette palette) {
	for (size_t i = 0; i < palette.count; i++) {
		fprintf(file, "%s\"#%06x\"", i ? ", " : "[", palette.stops[i]);
	}
	fputc(']', file);
}

static void print_shapes(FILE *file, const struct assets *assets) {
	fputc('(', file);
	for (size_t i = 0; i < assets->shape_count; i++) {
		const struct shape *shape = &assets->shapes[i];
		bool box = shape->kind == SHAPE_BOX;
		double numbers[] = {shape->x, shape->y, shape->width, shape->height};
		fprintf(file, "%s { %s = ", i ? "," : "", box ? "box" : "circle");
		for (int j = 0; j < (box ? 4 : 3); j++) {
			fputs(j ? ", " : "[", file);
			print_number(file, numbers[j]);
		}
		fputs("]; }", file);
	}
	fputs(" )", file);
}

static void print_param(FILE *file, const struct preset *preset, int index) {
	const struct param *param = &preset->system->params[index];
	fprintf(file, "    %s = ", param->name);
	switch (param->kind) {
	case PARAM_PALETTE:
		print_palette(file, preset->assets.palette);
		break;
	case PARAM_IMAGE:
		print_string(file, preset->image_path);
		break;
	case PARAM_SHAPES:
		print_shapes(file, &preset->assets);
		break;
	default:
		print_value(file, param, preset->values[index]);
	}
	fputs(";\n", file);
}

static void print_param_drift(FILE *file, const struct preset *preset, int index) {
	const struct param *param = &preset->system->params[index];
	if (preset->drift[index].enabled) {
		fprintf(file, "      %s = ", param->name);
		print_range(file, param, preset->drift[index].from, preset->drift[index].to);
		fputs(";\n", file);
	}
}

/* `inherited` marks the parameters to leave out. */
static void print_params(FILE *file, const struct preset *preset, const bool inherited[PARAM_MAX]) {
	for (int i = 0; i < preset->system->param_count; i++) {
		if (!inherited[i]) {
			print_param(file, preset, i);
		}
	}
	bool any = false;
	for (int i = 0; i < preset->system->param_count; i++) {
		if (!inherited[i] && preset->drift[i].enabled) {
			fputs(any ? "" : "    drift = {\n", file);
			print_param_drift(file, preset, i);
			any = true;
		}
	}
	fputs(any ? "    };\n" : "", file);
}

void print_preset(FILE *file, const struct preset *preset) {
	fprintf(file, "  %s = {\n", preset->name);
	print_text_setting(file, "    ", "system", preset->system->name);
	print_text_setting(file, "    ", "description", preset->description);
	print_params(file, preset, (bool[PARAM_MAX]){0});
	print_macro_map(file, preset);
	fputs("  };\n", file);
}

/* Running out of memory ends the process here, as it does in an arena. */
static FILE *open_text(char **text, size_t *size) {
	FILE *file = open_memstream(text, size);
	if (!file) {
		abort();
	}
	return file;
}

static void close_text(FILE *file) {
	if (ferror(file) || fclose(file) != 0) {
		abort();
	}
}

static const char *next_part(const char *part) {
	return part + strlen(part) + 1;
}

/* The caller frees `text`. */
static struct printed_preset print_parts(const struct preset *preset) {
	struct printed_preset printed = {.preset = preset};
	size_t size;
	FILE *file = open_text(&printed.text, &size);
	print_text_setting(file, "    ", "description", preset->description);
	fputc('\0', file);
	print_macro_map(file, preset);
	for (int i = 0; i < preset->system->param_count; i++) {
		fputc('\0', file);
		print_param(file, preset, i);
		fputc('\0', file);
		print_param_drift(file, preset, i);
	}
	close_text(file);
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

/* Each preset names the most similar earlier one as `from`, and states only what differs. */
static void print_presets_as_differences(FILE *file, const struct show *show) {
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

static void print_presets_in_full(FILE *file, const struct show *show) {
	/* Text that is already too long will be thrown away. */
	for (size_t i = 0; i < show->all_preset_count && ftell(file) <= TEXT_MAX; i++) {
		print_preset(file, show->all_presets[i]);
	}
}

static void print_entry(FILE *file, const struct show_entry *entry) {
	fprintf(file, "{ preset = \"%s\"; duration = ", entry->preset->name);
	print_number(file, ns_to_seconds(entry->duration));
	fputs("; fade = ", file);
	print_number(file, ns_to_seconds(entry->fade));
	fprintf(file, "; transition = \"%s\"; }", transition_names[entry->transition]);
}

static void print_playlist(FILE *file, const char *indent, const struct show *show) {
	fprintf(file, "%splaylist = (\n", indent);
	for (size_t i = 0; i < show->entry_count; i++) {
		fprintf(file, "%s  ", indent);
		print_entry(file, &show->entries[i]);
		fputs(i + 1 < show->entry_count ? ",\n" : "\n", file);
	}
	fprintf(file, "%s);\n", indent);
}

static const char *order_of(const struct show *show) {
	return show->shuffle ? "shuffle" : "sequential";
}

static void print_schedule(FILE *file, const struct show *show) {
	for (size_t i = 0; i < show->schedule_count; i++) {
		const struct programme *programme = &show->schedule[i];
		fputs(i ? "  {\n    " : "schedule = (\n  {\n    ", file);
		print_rule(file, &programme->when);
		fprintf(file, "\n    playback = { order = \"%s\"; ", order_of(programme->show));
		if (programme->show->sync != show->sync) {
			fprintf(file, "sync = \"%s\"; ", programme->show->sync ? "clock" : "off");
		}
		fputs("};\n", file);
		print_playlist(file, "    ", programme->show);
		fputs(i + 1 < show->schedule_count ? "  },\n" : "  }\n);\n", file);
	}
}

/* The caller frees the text. */
static char *print_show(
	const struct show *show, void (*print_presets)(FILE *file, const struct show *show)) {
	char *text;
	size_t size;
	FILE *file = open_text(&text, &size);
	fputs("version = 1;\n", file);
	print_display(file, &show->display);
	fprintf(file, "playback = {\n  order = \"%s\";\n%s};\n", order_of(show),
		show->sync ? "  sync = \"clock\";\n" : "");

	fputs("presets = {\n", file);
	print_presets(file, show);
	fputs("};\n", file);
	print_playlist(file, "", show);
	if (show->hours) {
		print_hours(file, show->hours);
	}
	print_schedule(file, show);
	print_masters(file, show);
	print_signals(file, show);
	print_controls(file, show);
	print_osc(file, show);
	print_overlay(file, show);
	close_text(file);
	return text;
}

/* The canonical form has no comments and only straight quotes, so this needs no lexer. */
static size_t count_tokens(const char *text) {
	size_t count = 0;
	for (; *(text += strspn(text, " \n")); count++) {
		if (*text == '"') {
			for (text++; *text != '"'; text++) {
				text += *text == '\\';
			}
			text++;
		} else {
			size_t length = strcspn(text, " \n={}()[],;");
			text += length > 0 ? length : 1;
		}
	}
	return count;
}

static bool is_within_limits(const char *text) {
	size_t presets = 0;
	const char *line = strstr(text, "\npresets = {\n");
	for (; line && strncmp(line, "\n};", 3) != 0; line = strchr(line + 1, '\n')) {
		presets += strncmp(line, "\n  };", 5) == 0;
	}
	return strlen(text) <= TEXT_MAX && count_tokens(text) < LIMIT_TOKENS &&
		presets <= LIMIT_DEFINITIONS;
}

/* In full if that can be read back, and otherwise in the short form. */
static bool print_fitting(const struct show *show, FILE *file, bool even_past_limits) {
	char *text = print_show(show, print_presets_in_full);
	bool fits = is_within_limits(text);
	if (!fits) {
		free(text);
		text = print_show(show, print_presets_as_differences);
		fits = is_within_limits(text);
	}
	if (fits || even_past_limits) {
		fputs(text, file);
	}
	free(text);
	return fits;
}

void show_print(const struct show *show, FILE *file) {
	print_fitting(show, file, true);
}

bool show_print_within_limits(const struct show *show, FILE *file) {
	return print_fitting(show, file, false);
}
