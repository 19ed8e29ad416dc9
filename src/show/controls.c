/* The `controls` list. */
#include <ctype.h>
#include <libevdev/libevdev.h>
#include <math.h>
#include <string.h>

#include "base/maths.h"
#include "base/nearest.h"
#include "show/printer.h"
#include "show/value.h"

#define BINDING_EXAMPLE "{ midi = { cc = 16; }; target = \"slime.speed\"; }"
#define DEFAULT_STEPS 100

static const char *const binding_keys[] = {"midi", "evdev", "target", "range", "steps", NULL};
static const char *const midi_keys[] = {"cc", "note", "channel", NULL};

#define WHOLE(id, low, high) \
	{ .name = #id, .kind = PARAM_INTEGER, .min = (low), .max = (high) }
static const struct param cc_param = WHOLE(cc, 0, 127);
static const struct param note_param = WHOLE(note, 0, 127);
static const struct param channel_param = WHOLE(channel, 1, 16);
static const struct param steps_param = WHOLE(steps, 1, 1000000);

static const struct {
	enum source_kind kind;
	unsigned type;
} evdev_types[] = {{SOURCE_KEY, EV_KEY}, {SOURCE_RELATIVE, EV_REL}, {SOURCE_ABSOLUTE, EV_ABS}};

const char *source_evdev_name(const struct source *source) {
	for (size_t i = 0; i < COUNT_OF(evdev_types); i++) {
		if (evdev_types[i].kind == source->kind) {
			return libevdev_event_code_get_name(evdev_types[i].type, (unsigned)source->code);
		}
	}
	return NULL;
}

static bool read_midi(struct reader *reader, const config_setting_t *group, struct source *source) {
	if (!value_is_group(reader, group, "midi = { cc = 16; }")) {
		return false;
	}
	bool known_keys = value_check_keys(reader, group, midi_keys);
	bool is_note = config_setting_get_member(group, "note") != NULL;
	bool is_cc = config_setting_get_member(group, "cc") != NULL;
	if (is_note == is_cc && (is_cc || known_keys)) {
		setting_error(
			reader, group, "midi needs either cc or note; write { cc = 16; } or { note = 60; }");
	}
	double code = 0, channel = 0;
	value_member(reader, group, is_note ? &note_param : &cc_param, &code);
	value_member(reader, group, &channel_param, &channel);
	*source = (struct source){is_note ? SOURCE_MIDI_NOTE : SOURCE_MIDI_CC, (int)channel, (int)code};
	return true;
}

static void report_unknown_code(
	struct reader *reader, const config_setting_t *setting, const char *name) {
	/* People leave the prefix out, and a fragment such as "A" is too short to match by itself. */
	struct nearest nearest = {
		.typed = strchr(name, '_') ? name : arena_printf(reader->scratch, "KEY_%s", name)};
	for (size_t i = 0; i < COUNT_OF(evdev_types) && !reader->report.full; i++) {
		for (int code = 0; code < libevdev_event_type_get_max(evdev_types[i].type); code++) {
			const char *known = libevdev_event_code_get_name(evdev_types[i].type, (unsigned)code);
			if (known) {
				nearest_offer(&nearest, known);
			}
		}
	}
	if (nearest.name) {
		setting_error(reader, setting, "unknown evdev control \"%s\"; did you mean \"%s\"?", name,
			nearest.name);
	} else {
		setting_error(reader, setting,
			"unknown evdev control \"%s\"; write a KEY_, BTN_, REL_ or ABS_ name, as evtest shows "
			"it",
			name);
	}
}

static bool read_evdev(
	struct reader *reader, const config_setting_t *setting, struct source *source) {
	const char *text = value_word(reader, setting, "evdev = \"REL_DIAL\"");
	if (!text) {
		return false;
	}
	char *name = arena_strdup(reader->scratch, text);
	for (char *c = name; *c; c++) {
		*c = (char)toupper((unsigned char)*c);
	}
	for (size_t i = 0; i < COUNT_OF(evdev_types); i++) {
		int code = libevdev_event_code_from_name(evdev_types[i].type, name);
		*source = (struct source){.kind = evdev_types[i].kind, .code = code};
		/* libevdev looks the code up in one table for all types. */
		if (code >= 0 && libevdev_event_type_from_code_name(name) == (int)evdev_types[i].type &&
			source_evdev_name(source)) {
			return true;
		}
	}
	report_unknown_code(reader, setting, text);
	return false;
}

static void read_range(
	struct reader *reader, const config_setting_t *setting, struct binding *binding) {
	const struct param *param = binding->ref.param;
	if (param) {
		binding->from = param->min;
		binding->to = param_max(param);
		value_range(reader, setting, param, &binding->from, &binding->to);
	} else if (setting) {
		setting_error(reader, setting, "\"%s\" is an action, which has no range; remove range",
			binding->target);
	}
}

static void read_steps(
	struct reader *reader, const config_setting_t *setting, struct binding *binding) {
	if (binding->source.kind != SOURCE_RELATIVE) {
		if (setting) {
			setting_error(reader, setting, "only a REL_ control counts steps; remove steps");
		}
		return;
	}
	double steps = binding->ref.param ? DEFAULT_STEPS : 1;
	if (binding->ref.param && binding->ref.param->kind != PARAM_NUMBER) {
		steps = clamp(fabs(binding->to - binding->from), 1, DEFAULT_STEPS);
	}
	value_number(reader, setting, &steps_param, &steps);
	binding->steps = (int)steps;
}

static void read_binding(
	struct reader *reader, const config_setting_t *group, struct binding *binding) {
	if (!value_is_group(reader, group, BINDING_EXAMPLE)) {
		return;
	}
	const config_setting_t *midi = config_setting_get_member(group, "midi");
	const config_setting_t *evdev = config_setting_get_member(group, "evdev");
	const config_setting_t *target = config_setting_get_member(group, "target");
	/* A misspelt key is why another is missing, and one message is enough. */
	bool known_keys = value_check_keys(reader, group, binding_keys);
	if ((midi && evdev) || (!midi && !evdev && known_keys)) {
		setting_error(
			reader, group, "a control needs either midi or evdev; write " BINDING_EXAMPLE);
	}
	if (!target && known_keys) {
		setting_error(reader, group, "this control has no target; write " BINDING_EXAMPLE);
	}
	bool has_source =
		read_midi(reader, midi, &binding->source) || read_evdev(reader, evdev, &binding->source);
	if (read_target(reader, target, &binding->ref)) {
		char name[TARGET_NAME_MAX];
		binding->target = arena_strdup(reader->show->arena, target_name(&binding->ref, name));
		read_range(reader, config_setting_get_member(group, "range"), binding);
		if (has_source) {
			read_steps(reader, config_setting_get_member(group, "steps"), binding);
		}
	}
}

void read_controls(struct reader *reader, const config_setting_t *root) {
	const config_setting_t *setting = config_setting_get_member(root, "controls");
	if (!value_is_list(reader, setting, "controls = ( " BINDING_EXAMPLE " );")) {
		return;
	}
	unsigned count = setting_count(setting);
	if (count > LIMIT_BINDINGS) {
		setting_error(
			reader, setting, "%u controls are too many; keep to %d", count, LIMIT_BINDINGS);
		return;
	}
	struct show *show = reader->show;
	show->bindings = arena_alloc(show->arena, count, sizeof(*show->bindings));
	show->binding_count = count;
	for (unsigned i = 0; i < count; i++) {
		read_binding(reader, config_setting_get_elem(setting, i), &show->bindings[i]);
	}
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
	if (binding->ref.param) {
		fputs(" range = ", file);
		print_range(file, binding->ref.param, binding->from, binding->to);
		fputc(';', file);
	}
	if (source->kind == SOURCE_RELATIVE) {
		fprintf(file, " steps = %d;", binding->steps);
	}
	fputs(" }", file);
}

void print_controls(FILE *file, const struct show *show) {
	fputs("controls = (\n", file);
	for (size_t i = 0; i < show->binding_count; i++) {
		print_binding(file, &show->bindings[i]);
		fputs(i + 1 < show->binding_count ? ",\n" : "\n", file);
	}
	fputs(");\n", file);
}
