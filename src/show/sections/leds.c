/* A profile's `lamps` list, which says how the device's LEDs show the state of their controls. */
#include <libevdev/libevdev.h>

#include "show/devices.h"
#include "show/sections/control_id.h"
#include "show/sections/sections.h"

#define LED_EXAMPLE "{ midi = { note = 1; }; values = [0, 0, 5, 1]; }"

static bool read_midi_send(
	struct reader *reader, const config_setting_t *group, struct led_spec *led) {
	const config_setting_t *send = setting_member(group, "send");
	led->send = led->control;
	if (send && !control_id_read_midi(reader, send, &led->send)) {
		return false;
	}
	if (led->send.kind != CONTROL_MIDI_CC && led->send.kind != CONTROL_MIDI_NOTE) {
		setting_error(reader, send ? send : group,
			"a lamp is lit by a cc or a note; write send = { cc = 9; }");
		return false;
	}
	if (led->send.channel == 0) {
		led->send.channel = led->control.channel ? led->control.channel : 1;
	}
	return true;
}

static bool read_evdev_send(
	struct reader *reader, const config_setting_t *group, struct led_spec *led) {
	const config_setting_t *send = setting_member(group, "send");
	const char *name = setting_string(send);
	led->evdev_type = name ? libevdev_event_type_from_code_name(name) : 0;
	if (led->evdev_type != EV_LED && led->evdev_type != EV_MSC) {
		setting_error(reader, send ? send : group,
			"this lamp needs an LED_ or MSC_ name; write send = \"LED_SCROLLL\"");
		return false;
	}
	led->send = (struct control_id){CONTROL_KEY, 0, libevdev_event_code_from_code_name(name)};
	return true;
}

static void read_values(
	struct reader *reader, const config_setting_t *group, struct led_spec *led) {
	const config_setting_t *ring = setting_member(group, "ring");
	const config_setting_t *values = setting_member(group, "values");
	const config_setting_t *list = ring ? ring : values;
	struct param param = {.name = ring ? "ring" : "values",
		.kind = PARAM_INTEGER,
		.max = led->evdev_type ? 255 : 127};
	led->ring = ring != NULL;
	led->values[LED_STATES - 1] = ring ? 0 : led->evdev_type == EV_LED ? 1 : (int)param.max;
	unsigned count = ring ? 2 : LED_STATES;
	if (list &&
		((ring && values) || !config_setting_is_list(list) || setting_count(list) != count)) {
		setting_error(reader, list,
			"a lamp has 4 values or a ring's 2; write values = [unused, off, ready, on] or ring = "
			"[from, to]");
		return;
	}
	for (unsigned i = 0; list && i < count; i++) {
		double value = 0;
		value_number(reader, config_setting_get_elem(list, i), &param, &value);
		led->values[i] = (int)value;
	}
}

static void print_send(struct printer *printer, const void *field) {
	const struct led_spec *led = field;
	if (led->evdev_type) {
		print_string(printer,
			libevdev_event_code_get_name((unsigned)led->evdev_type, (unsigned)led->send.code));
	} else {
		control_id_print_midi(printer, &led->send);
	}
}

/* Prints whichever of `values` and `ring` the LED has. */
static void print_values(struct printer *printer, const void *field) {
	const struct led_spec *led = field;
	const int *values = led->values;
	print_numbers(printer_key(printer, led->ring ? "ring" : "values"),
		(double[]){values[0], values[1], values[2], values[3]}, led->ring ? 2 : LED_STATES);
}

static const struct setting_spec specs[] = {
	{.kind = SETTING_INCLUDE, MEMBER(struct led_spec, control), .section = &control_id_section},
	{NULL, SETTING_INTEGER, "Makes a row of this many MIDI controls and LEDs.",
		.param = &control_id_count_param},
	{"send", SETTING_OTHER,
		"The `cc` or `note` that lights it, with any `channel`. For evdev, an `LED_` or `MSC_` "
		"name. If `midi` has no channel, the LED follows the one last heard.",
		.default_text = "the control itself", .example = "{ cc = 9; }", .print = print_send},
	{"values", SETTING_OTHER,
		"What is sent for no target, off, on the other deck, and on. By default, only on is lit.",
		.example = "[0, 0, 5, 1]", .print = print_values},
	{"ring", SETTING_OTHER,
		"In place of `values`: what is sent at the two ends of the target's range.",
		.example = "[0, 127]"},
};

/* Returns how many LEDs in a row the group stands for. */
static int read_led(struct reader *reader, const config_setting_t *group, struct led_spec *led) {
	if (!section_is_group(reader, &led_section, group)) {
		return 0;
	}
	bool misspelt = section_check_keys(reader, &led_section, group) == KEYS_UNKNOWN;
	if (!control_id_read(reader, group, misspelt, &led->control) ||
		!(control_id_is_midi(&led->control) ? read_midi_send : read_evdev_send)(
			reader, group, led)) {
		return 0;
	}
	read_values(reader, group, led);
	if (led->evdev_type && setting_member(group, "count")) {
		setting_error(reader, group, "only MIDI lamps come in rows; remove count");
		return 0;
	}
	return control_id_read_count(reader, group, &led->control) > 1
		? control_id_read_count(reader, group, &led->send)
		: 1;
}

static void read_leds(struct reader *reader, const config_setting_t *list, void *field) {
	struct device_profile *profile = field;
	if (!value_is_list(reader, list, "lamps = ( " LED_EXAMPLE " );")) {
		return;
	}
	struct led_spec *leds = NULL;
	size_t count = 0;
	for (unsigned i = 0; i < setting_count(list); i++) {
		struct led_spec led = {0};
		int row = read_led(reader, config_setting_get_elem(list, i), &led);
		if (count + (size_t)row > LIMIT_BINDINGS) {
			setting_error(reader, list, "these lamps are too many; keep to %d", LIMIT_BINDINGS);
			break;
		}
		for (; row > 0; row--, led.control.code++, led.send.code++) {
			leds = arena_grow(reader->arena, leds, count, sizeof(*leds));
			leds[count++] = led;
		}
	}
	profile->leds = leds;
	profile->led_count = count;
}

const struct section led_section = {
	.path = "devices.NAME.lamps[]",
	.help = "An LED that shows the state of a control's target. Only changes are sent, and "
			"everything after a replug.",
	.example = LED_EXAMPLE,
	.layout = PRINT_INLINE_GROUP,
	SPECS(specs),
	.read = read_leds,
};
