/* The canonical form of a show. Reading it and printing again gives the same bytes. */
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/utf8.h"
#include "config/characters.h"
#include "config/limits.h"
#include "show/print.h"
#include "show/printer.h"

#define TEXT_MAX ((long)LIMIT_TEXT_MIB << 20)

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

void print_param(FILE *file, const struct preset *preset, int index) {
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

void print_param_drift(FILE *file, const struct preset *preset, int index) {
	const struct param *param = &preset->system->params[index];
	if (preset->drift[index].enabled) {
		fprintf(file, "      %s = ", param->name);
		print_range(file, param, preset->drift[index].from, preset->drift[index].to);
		fputs(";\n", file);
	}
}

void print_params(FILE *file, const struct preset *preset, const bool inherited[PARAM_MAX]) {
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

FILE *print_open_text(char **text, size_t *size) {
	FILE *file = open_memstream(text, size);
	if (!file) {
		abort();
	}
	return file;
}

void print_close_text(FILE *file) {
	if (ferror(file) || fclose(file) != 0) {
		abort();
	}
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
	FILE *file = print_open_text(&text, &size);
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
	print_close_text(file);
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

bool show_print(const struct show *show, FILE *file) {
	char *text = print_show(show, print_presets_in_full);
	bool fits = is_within_limits(text);
	if (!fits) {
		free(text);
		text = print_show(show, print_presets_as_differences);
		fits = is_within_limits(text);
	}
	if (fits) {
		fputs(text, file);
	}
	free(text);
	return fits;
}
