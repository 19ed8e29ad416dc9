/* The `controls` list and the `osc` group. */
#include <ctype.h>
#include <libevdev/libevdev.h>
#include <math.h>
#include <string.h>

#include "base/maths.h"
#include "base/nearest.h"
#include "show/target.h"
#include "show/value.h"

#define BINDING_EXAMPLE "{ midi = { cc = 16; }; target = \"slime.speed\"; }"
#define MACRO_PREFIX "macro."
#define DEFAULT_STEPS 100

static const char *const binding_keys[] = {"midi", "evdev", "target", "range", "steps", NULL};
static const char *const midi_keys[] = {"cc", "note", "channel", NULL};
static const char *const osc_keys[] = {"port", "bind", NULL};

static const char *const actions[] = {
	[ACTION_NEXT] = "next",
	[ACTION_PREVIOUS] = "previous",
	[ACTION_HOLD] = "hold",
	[ACTION_QUIT] = "quit",
	[ACTION_NONE] = "none",
	NULL,
};

#define WHOLE(id, low, high) \
	{ .name = #id, .kind = PARAM_INTEGER, .min = (low), .max = (high) }
static const struct param cc_param = WHOLE(cc, 0, 127);
static const struct param note_param = WHOLE(note, 0, 127);
static const struct param channel_param = WHOLE(channel, 1, 16);
static const struct param steps_param = WHOLE(steps, 1, 1000000);
static const struct param port_param = WHOLE(port, 1, 65535);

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

static bool is_macro(const char *name) {
	size_t length = strlen(MACRO_PREFIX);
	return strncmp(name, MACRO_PREFIX, length) == 0 && name[length] &&
		!name[length + strspn(name + length, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

static bool read_target(
	struct reader *reader, const config_setting_t *setting, struct binding *binding) {
	const char *text = value_word(reader, setting, "target = \"slime.speed\"");
	if (!text) {
		return false;
	}
	const char *name = value_lower(reader, text);
	binding->target = arena_strdup(reader->show->arena, name);
	struct target_param target;
	if (value_find(actions, name) >= 0) {
		binding->kind = BINDING_ACTION;
		binding->action = (enum action)value_find(actions, name);
	} else if (is_macro(name)) {
		binding->kind = BINDING_MACRO;
		setting_warning(reader, setting,
			"\"%s\" has no effect in this version; bind a parameter, such as \"slime.speed\"",
			name);
	} else if (!target_find(name, &target)) {
		setting_error(reader, setting, "unknown target \"%s\"; %s", text,
			target_advice(reader, name, actions));
		return false;
	} else if (target.param->fixed || !param_is_numeric(target.param)) {
		setting_error(reader, setting,
			"%s is fixed once a preset starts, so no control can move it; set it in a preset",
			name);
		return false;
	} else {
		binding->kind = BINDING_PARAM;
		binding->system = target.system;
		binding->index = target.index;
		binding->param = target.param;
	}
	return true;
}

static void read_range(
	struct reader *reader, const config_setting_t *setting, struct binding *binding) {
	static const struct param macro_param = {.name = "range", .min = -1e9, .max = 1e9};
	double ignored;
	if (binding->kind == BINDING_MACRO) {
		value_range(reader, setting, &macro_param, &ignored, &ignored);
	} else if (binding->kind == BINDING_PARAM) {
		binding->from = binding->param->min;
		binding->to = param_max(binding->param);
		value_range(reader, setting, binding->param, &binding->from, &binding->to);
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
	double steps = binding->kind == BINDING_ACTION ? 1 : DEFAULT_STEPS;
	if (binding->kind == BINDING_PARAM && binding->param->kind != PARAM_NUMBER) {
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
	if (read_target(reader, target, binding)) {
		read_range(reader, config_setting_get_member(group, "range"), binding);
		if (has_source) {
			read_steps(reader, config_setting_get_member(group, "steps"), binding);
		}
	}
}

void read_controls(struct reader *reader, const config_setting_t *setting) {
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

void read_osc(struct reader *reader, const config_setting_t *setting) {
	if (!value_is_group(reader, setting, "osc = { port = 9000; };")) {
		return;
	}
	value_check_keys(reader, setting, osc_keys);
	double port = 9000;
	value_member(reader, setting, &port_param, &port);
	const char *bind =
		value_word(reader, config_setting_get_member(setting, "bind"), "bind = \"127.0.0.1\"");
	reader->show->osc = (struct osc_config){
		(int)port, arena_strdup(reader->show->arena, bind ? bind : "127.0.0.1")};
	setting_warning(
		reader, setting, "osc has no effect in this version; use MIDI or evdev controls");
}
