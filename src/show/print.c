/* The canonical form of a show. Reading it and printing again gives the same bytes. */
#include <float.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/utf8.h"
#include "show/lexer.h"
#include "show/show.h"

static void print_string(FILE *file, const char *text) {
	fputc('"', file);
	while (*text) {
		uint32_t character;
		size_t length = utf8_decode(text, &character);
		/* Beyond the controls, these are what the reader would take for a quote or a line end. */
		if (length == 0 || utf8_is_control(character) || lex_is_curly_quote(character) ||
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

/* With the fewest digits that read back as the same number. */
static void print_number(FILE *file, double number) {
	char text[32];
	for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
		snprintf(text, sizeof(text), "%.*g", digits, number);
		if (strtod(text, NULL) == number) {
			break;
		}
	}
	fputs(text, file);
}

static void print_value(FILE *file, const struct param *param, double value) {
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

static void print_range(FILE *file, const struct param *param, double from, double to) {
	fputc('[', file);
	print_value(file, param, from);
	fputs(", ", file);
	print_value(file, param, to);
	fputc(']', file);
}

static void print_text_setting(FILE *file, const char *indent, const char *key, const char *text) {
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

static void print_preset(FILE *file, const struct preset *preset) {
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
	fputs("  };\n", file);
}

static void print_display(FILE *file, const struct display_config *display) {
	fputs("display = {\n", file);
	print_text_setting(file, "  ", "card", display->card);
	print_text_setting(file, "  ", "connector", display->connector);
	if (display->width > 0) {
		fprintf(file, "  mode = \"%dx%d", display->width, display->height);
		if (display->refresh > 0) {
			fputc('@', file);
			print_number(file, display->refresh);
		}
		fputs("\";\n", file);
	}
	fprintf(file, "  rotate = %d;\n};\n", display->rotate);
}

static void print_entry(FILE *file, const struct show_entry *entry) {
	fprintf(file, "  { preset = \"%s\"; duration = ", entry->preset->name);
	print_number(file, ns_to_seconds(entry->duration));
	fputs("; fade = ", file);
	print_number(file, ns_to_seconds(entry->fade));
	fprintf(file, "; transition = \"%s\"; }", transition_names[entry->transition]);
}

static void print_binding(FILE *file, const struct binding *binding) {
	const struct source *source = &binding->source;
	if (source_evdev_name(source)) {
		fprintf(file, "  { evdev = \"%s\";", source_evdev_name(source));
	} else {
		fprintf(file, "  { midi = { %s = %d;", source->kind == SOURCE_MIDI_CC ? "cc" : "note",
			source->code);
		if (source->channel > 0) {
			fprintf(file, " channel = %d;", source->channel);
		}
		fputs(" };", file);
	}
	fprintf(file, " target = \"%s\";", binding->target);
	if (binding->kind == BINDING_PARAM) {
		fputs(" range = ", file);
		print_range(file, binding->param, binding->from, binding->to);
		fputc(';', file);
	}
	if (source->kind == SOURCE_RELATIVE) {
		fprintf(file, " steps = %d;", binding->steps);
	}
	fputs(" }", file);
}

void show_print(const struct show *show, FILE *file) {
	fputs("version = 1;\n", file);
	print_display(file, &show->display);
	fprintf(
		file, "playback = {\n  order = \"%s\";\n};\n", show->shuffle ? "shuffle" : "sequential");

	fputs("presets = {\n", file);
	for (size_t i = 0; i < show->preset_count; i++) {
		print_preset(file, show->presets[i]);
	}
	fputs("};\nplaylist = (\n", file);
	for (size_t i = 0; i < show->entry_count; i++) {
		print_entry(file, &show->entries[i]);
		fputs(i + 1 < show->entry_count ? ",\n" : "\n", file);
	}
	fputs(");\ncontrols = (\n", file);
	for (size_t i = 0; i < show->binding_count; i++) {
		print_binding(file, &show->bindings[i]);
		fputs(i + 1 < show->binding_count ? ",\n" : "\n", file);
	}
	fputs(");\n", file);

	if (show->osc.port > 0) {
		fprintf(file, "osc = {\n  port = %d;\n", show->osc.port);
		print_text_setting(file, "  ", "bind", show->osc.bind);
		fputs("};\n", file);
	}
}
