/* The `controls` list. */
#include "show/controls.h"

#include <linux/input-event-codes.h>

#include "show/signals.h"

#define BINDING_EXAMPLE "{ midi = { cc = 16; }; target = \"slime.speed\"; }"

static const char *const binding_keys[] = {"midi", "evdev", "device", "target", "count", "range",
	"curve", "invert", "encoding", "steps", "takeover", "button", "dead_zone", "by_position", NULL};

/* Each list is in the order of its enum. */
#define CHOICE(id, ...) .name = #id, .kind = PARAM_CHOICE, .choices = PARAM_CHOICES(__VA_ARGS__)
const struct param takeover_param = {CHOICE(takeover, "jump", "pickup", "scaled")};
static const struct param curve_param = {CHOICE(curve, "linear", "square", "log")};
static const struct param button_param = {
	CHOICE(button, "none", "momentary", "toggle", "velocity", "up", "down")};
static const struct param encoding_param = {CHOICE(encoding, "plain", "twos_complement", "offset",
	"offset_16", "sign_magnitude", "counter", "shuttle")};
static const struct param steps_param = {WHOLE_PARAM(steps, 1, 1000000)};
static const struct param invert_param = {.name = "invert", .kind = PARAM_SWITCH};
static const struct param by_position_param = {.name = "by_position", .kind = PARAM_SWITCH};
static const struct param dead_zone_param = {.name = "dead_zone", .max = 0.9};

/* `why` says why the member of that name does not belong; NULL if it does. */
static double read_option(struct reader *reader, const config_setting_t *group,
	const struct param *param, double value, const char *why) {
	const config_setting_t *setting = config_setting_get_member(group, param->name);
	if (setting && why) {
		setting_error(reader, setting, "%s; remove %s", why, param->name);
	} else {
		value_number(reader, setting, param, &value);
	}
	return value;
}

static enum encoding read_encoding(
	struct reader *reader, const config_setting_t *group, enum source_kind kind) {
	enum encoding encoding = (enum encoding)read_option(reader, group, &encoding_param, 0, NULL);
	const char *needs = NULL;
	if (encoding == ENCODING_COUNTER) {
		needs = kind == SOURCE_RELATIVE || kind == SOURCE_ABSOLUTE ? NULL : "a REL_ or ABS_ code";
	} else if (encoding == ENCODING_SHUTTLE) {
		needs = kind == SOURCE_RELATIVE ? NULL : "a REL_ code";
	} else if (encoding != ENCODING_PLAIN && kind != SOURCE_MIDI_CC) {
		needs = "a cc";
	}
	if (needs) {
		setting_error(reader, config_setting_get_member(group, encoding_param.name),
			"\"%s\" is only for %s; remove encoding", encoding_param.choices[encoding], needs);
	}
	return needs ? ENCODING_PLAIN : encoding;
}

static bool is_switch_action(const struct target_ref *target) {
	return target->index == ACTION_HOLD || target->index == ACTION_FREEZE ||
		target->index == ACTION_BLACKOUT;
}

/* Why the binding cannot be that kind of button, or NULL. */
static const char *button_misfit(const struct binding *binding, enum button button) {
	enum source_kind kind = binding->source.kind;
	if (button == binding->button) {
		return NULL;
	}
	if (button == BUTTON_NONE) {
		return "this control can only be a button";
	}
	if (binding_is_endless(binding)) {
		return "an endless control is not a button";
	}
	if (!binding->ref.param && (button != BUTTON_MOMENTARY || !is_switch_action(&binding->ref))) {
		return "an action fires on the press, and only hold, freeze and blackout can be momentary";
	}
	if (button == BUTTON_MOMENTARY &&
		(kind == SOURCE_MIDI_ONE_PROGRAM || kind == SOURCE_MIDI_PROGRAM)) {
		return "a program change has no release";
	}
	return button == BUTTON_VELOCITY && kind != SOURCE_MIDI_NOTE ? "only a note has a velocity"
																 : NULL;
}

static void read_button(
	struct reader *reader, const config_setting_t *group, struct binding *binding) {
	enum button button =
		(enum button)read_option(reader, group, &button_param, binding->button, NULL);
	const char *misfit = button_misfit(binding, button);
	if (misfit) {
		read_option(reader, group, &button_param, 0, misfit);
	} else {
		binding->button = button;
	}
	if (!binding_is_workable(binding)) {
		const char *name = binding->ref.index == ACTION_CUE ? "cue" : "entry";
		setting_error(
			reader, group, "a button cannot say which entry it means; write \"%s.1\"", name);
	}
}

static void read_range(
	struct reader *reader, const config_setting_t *group, struct binding *binding) {
	const struct param *param = binding->ref.param;
	const config_setting_t *range = config_setting_get_member(group, "range");
	char name[TARGET_NAME_MAX];
	if (param) {
		value_range(reader, range, param, &binding->from, &binding->to);
	} else if (range) {
		setting_error(reader, range, "\"%s\" is an action, which has no range; remove range",
			target_name(&binding->ref, name));
	}
	enum param_curve curve = (enum param_curve)read_option(
		reader, group, &curve_param, binding->curve, param ? NULL : "an action has no curve");
	bool reaches_zero = binding->from <= 0 || binding->to <= 0;
	bool negative = binding->from < 0 || binding->to < 0;
	if (curve != binding->curve && curve != CURVE_LINEAR &&
		(curve == CURVE_LOG ? reaches_zero : negative)) {
		setting_error(reader, config_setting_get_member(group, curve_param.name),
			"a %s curve needs a range that stays %s; narrow the range, or remove curve",
			curve_param.choices[curve], curve == CURVE_LOG ? "above 0" : "at 0 or above");
	}
	binding->curve = curve;
}

static void read_options(struct reader *reader, const config_setting_t *group,
	struct binding_rules rules, struct binding *binding) {
	read_range(reader, group, binding);
	read_button(reader, group, binding);
	int steps = binding_default_steps(binding);
	binding->steps = (int)read_option(reader, group, &steps_param, steps,
		steps ? NULL : "only a REL_ control counts steps, or an encoder, or an up or down button");
	bool slides = binding_slides(binding);
	binding->takeover = (enum takeover)read_option(reader, group, &takeover_param,
		slides ? rules.takeover : TAKEOVER_JUMP,
		slides ? NULL : "only a knob or a fader with ends takes a value over");
	enum source_kind kind = binding->source.kind;
	bool pressed =
		kind == SOURCE_KEY || kind == SOURCE_MIDI_NOTE || kind == SOURCE_MIDI_ONE_PROGRAM;
	binding->invert = read_option(reader, group, &invert_param, 0,
						  pressed ? "a key or a note has no direction" : NULL) != 0;
	binding->dead_zone = read_option(reader, group, &dead_zone_param, 0,
		pressed || binding_is_endless(binding) ? "this control has no centre" : NULL);
	int code = binding->source.code;
	bool face_button = kind == SOURCE_KEY && code >= BTN_SOUTH && code <= BTN_WEST;
	binding->by_position =
		read_option(reader, group, &by_position_param, 0,
			face_button ? NULL : "only a gamepad's face buttons have a position") != 0;
}

const char *read_device_name(struct reader *reader, const config_setting_t *setting) {
	const char *name = value_text(reader, setting, "\"nanoKONTROL2\"");
	if (name && !*name) {
		setting_error(reader, setting,
			"this name is empty; write part of one that `throng list inputs` shows");
	}
	return name ? arena_strdup(reader->show->arena, name) : NULL;
}

static bool read_binding_target(struct reader *reader, const config_setting_t *setting,
	struct binding_rules rules, struct target_ref *target) {
	const char *text = setting ? config_setting_get_string(setting) : NULL;
	if (rules.on_trust && text && target_find(value_lower(reader, text), target) &&
		!target->param) {
		return true;
	}
	if (!read_target(reader, setting, target)) {
		return false;
	}
	bool modulates = target->kind == TARGET_MODULATOR ||
		(target->kind == TARGET_ACTION && target->index == ACTION_TRIGGER);
	if (modulates && !rules.on_trust && !reader->report.partial &&
		!signals_find(reader->show->signals, target->name)) {
		setting_error(reader, setting, "there is no modulator \"%s\"; define it under modulators",
			target->name);
	}
	return true;
}

/* Moves on to the target after it in a row of controls. False if there is none. */
static bool next_target(struct target_ref *target) {
	if (target->kind == TARGET_MACRO && target->index + 1 < MACRO_COUNT) {
		*target = target_of_macro((enum macro)(target->index + 1));
		return true;
	}
	if (target->number > 0) {
		return ++target->number <= LIMIT_ENTRIES;
	}
	return target->kind == TARGET_ACTION && target->index == ACTION_NONE;
}

void binding_next_in_row(struct binding *binding) {
	binding->source.code++;
	next_target(&binding->ref);
}

int read_binding(struct reader *reader, const config_setting_t *group, struct binding_rules rules,
	struct binding *binding) {
	if (!value_is_group(reader, group, BINDING_EXAMPLE)) {
		return 0;
	}
	size_t errors = reader->report.errors;
	/* A misspelt key is why another is missing, and one message is enough. */
	bool known_keys = value_check_keys(reader, group, binding_keys);
	const config_setting_t *target = config_setting_get_member(group, "target");
	if (!target && known_keys) {
		setting_error(reader, group, "this control has no target; write " BINDING_EXAMPLE);
	}
	struct control_source source;
	struct target_ref ref;
	bool has_source = read_source(reader, group, !known_keys, &source);
	if (!read_binding_target(reader, target, rules, &ref) || !has_source) {
		return 0;
	}
	*binding = binding_default(source, read_encoding(reader, group, source.kind), &ref);
	binding->device = read_device_name(reader, config_setting_get_member(group, "device"));
	read_options(reader, group, rules, binding);
	int count = read_count(reader, group, &source);
	for (int i = 1; i < count; i++) {
		if (!next_target(&ref)) {
			setting_error(reader, config_setting_get_member(group, "count"),
				"there are no %d targets in a row from this one; count from \"macro.energy\", "
				"\"entry.1\" or \"cue.1\"",
				count);
			break;
		}
	}
	return reader->report.errors == errors ? count : 0;
}

struct binding *read_bindings(struct reader *reader, const config_setting_t *list,
	struct binding_rules rules, size_t *count) {
	struct binding *bindings = NULL;
	*count = 0;
	if (!value_is_list(reader, list, "controls = ( " BINDING_EXAMPLE " );")) {
		return NULL;
	}
	for (unsigned i = 0; i < setting_count(list); i++) {
		struct binding binding;
		int row = read_binding(reader, config_setting_get_elem(list, i), rules, &binding);
		size_t least = *count + (size_t)row + (setting_count(list) - i - 1);
		if (least > LIMIT_BINDINGS) {
			setting_error(
				reader, list, "%zu controls are too many; keep to %d", least, LIMIT_BINDINGS);
			break;
		}
		for (; row > 0; row--) {
			bindings = arena_grow(reader->show->arena, bindings, *count, sizeof(*bindings));
			bindings[(*count)++] = binding;
			binding_next_in_row(&binding);
		}
	}
	return bindings;
}

void read_controls(struct reader *reader, const config_setting_t *root) {
	struct show *show = reader->show;
	show->bindings = read_bindings(reader, config_setting_get_member(root, "controls"),
		(struct binding_rules){0}, &show->binding_count);
	struct devices_config *devices = arena_alloc(show->arena, 1, sizeof(*devices));
	read_profiles(reader, config_setting_get_member(root, "devices"), devices);
	read_visitors(reader, config_setting_get_member(root, "visitors"), devices);
	show->devices = devices;
}

static void print_start(
	FILE *file, const struct control_source *source, const char *device, const char *target) {
	fputs("{ ", file);
	print_source(file, source);
	if (device && *device) {
		fputs(" device = ", file);
		print_string(file, device);
		fputc(';', file);
	}
	fprintf(file, " target = \"%s\";", target);
}

void source_print_line(
	FILE *file, const struct control_source *source, const char *device, const char *target) {
	print_start(file, source, device, target);
	fputs(" }", file);
}

static void print_option(FILE *file, const struct param *param, double value, double usual) {
	if (value != usual) {
		fprintf(file, " %s = ", param->name);
		print_value(file, param, value);
		fputc(';', file);
	}
}

void print_binding(FILE *file, const struct binding *binding) {
	char name[TARGET_NAME_MAX];
	print_start(file, &binding->source, binding->device, target_name(&binding->ref, name));
	if (binding->ref.param) {
		fputs(" range = ", file);
		print_range(file, binding->ref.param, binding->from, binding->to);
		fputc(';', file);
	}
	struct binding usual = binding_default(binding->source, binding->encoding, &binding->ref);
	print_option(file, &curve_param, binding->curve, usual.curve);
	print_option(file, &invert_param, binding->invert, false);
	print_option(file, &encoding_param, binding->encoding, ENCODING_PLAIN);
	/* Most NRPNs are never incremented, so their usual steps are not worth printing. */
	bool nrpn = binding->source.kind == SOURCE_MIDI_NRPN;
	print_option(file, &steps_param, binding->steps, nrpn ? binding_default_steps(binding) : 0);
	print_option(file, &takeover_param, binding->takeover, TAKEOVER_JUMP);
	print_option(file, &button_param, binding->button, usual.button);
	print_option(file, &dead_zone_param, binding->dead_zone, 0);
	print_option(file, &by_position_param, binding->by_position, false);
	fputs(" }", file);
}

void print_bindings(FILE *file, const char *indent, const struct binding *bindings, size_t count) {
	fprintf(file, "%scontrols = (\n", indent);
	for (size_t i = 0; i < count; i++) {
		fprintf(file, "%s  ", indent);
		print_binding(file, &bindings[i]);
		fputs(i + 1 < count ? ",\n" : "\n", file);
	}
	fprintf(file, "%s);\n", indent);
}

void print_controls(FILE *file, const struct show *show) {
	print_bindings(file, "", show->bindings, show->binding_count);
	print_profiles(file, show->devices);
	print_visitors(file, show);
}
