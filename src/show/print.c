/* The canonical form of a show. Reading it and printing again gives the same bytes. */
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/utf8.h"
#include "show/characters.h"
#include "show/printer.h"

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

static void print_drift(FILE *file, const struct preset *preset) {
	bool any = false;
	for (int i = 0; i < preset->system->param_count; i++) {
		const struct param *param = &preset->system->params[i];
		if (preset->drift[i].enabled) {
			fprintf(file, "%s      %s = ", any ? "" : "    drift = {\n", param->name);
			print_range(file, param, preset->drift[i].from, preset->drift[i].to);
			fputs(";\n", file);
			any = true;
		}
	}
	fputs(any ? "    };\n" : "", file);
}

void print_preset(FILE *file, const struct preset *preset) {
	fprintf(file, "  %s = {\n", preset->name);
	print_text_setting(file, "    ", "system", preset->system->name);
	print_text_setting(file, "    ", "description", preset->description);
	for (int i = 0; i < preset->system->param_count; i++) {
		const struct param *param = &preset->system->params[i];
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
			print_value(file, param, preset->values[i]);
		}
		fputs(";\n", file);
	}
	print_drift(file, preset);
	print_macro_map(file, preset);
	fputs("  };\n", file);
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

void show_print(const struct show *show, FILE *file) {
	fputs("version = 1;\n", file);
	print_display(file, &show->display);
	fprintf(file, "playback = {\n  order = \"%s\";\n%s};\n", order_of(show),
		show->sync ? "  sync = \"clock\";\n" : "");

	fputs("presets = {\n", file);
	for (size_t i = 0; i < show->all_preset_count; i++) {
		print_preset(file, show->all_presets[i]);
	}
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
}
