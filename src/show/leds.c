/* The `LEDs` of a profile. */
#include <libevdev/libevdev.h>

#include "show/controls.h"

#define LED_EXAMPLE "{ midi = { note = 1; }; values = [0, 0, 5, 1]; }"

static const char *const led_keys[] = {"midi", "evdev", "count", "send", "values", "ring", NULL};

static bool read_midi_send(
	struct reader *reader, const config_setting_t *group, struct led_spec *led) {
	const config_setting_t *send = config_setting_get_member(group, "send");
	led->send = led->control;
	if (send && !read_midi_source(reader, send, &led->send)) {
		return false;
	}
	if (led->send.kind != SOURCE_MIDI_CC && led->send.kind != SOURCE_MIDI_NOTE) {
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
	const config_setting_t *send = config_setting_get_member(group, "send");
	const char *name = send ? config_setting_get_string(send) : NULL;
	led->evdev_type = name ? libevdev_event_type_from_code_name(name) : 0;
	if (led->evdev_type != EV_LED && led->evdev_type != EV_MSC) {
		setting_error(reader, send ? send : group,
			"this lamp needs an LED_ or MSC_ name; write send = \"LED_SCROLLL\"");
		return false;
	}
	led->send = (struct control_source){SOURCE_KEY, 0, libevdev_event_code_from_code_name(name)};
	return true;
}

static void read_values(
	struct reader *reader, const config_setting_t *group, struct led_spec *led) {
	const config_setting_t *ring = config_setting_get_member(group, "ring");
	const config_setting_t *values = config_setting_get_member(group, "values");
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

/* Returns how many LEDs in a row it stands for. */
static int read_led(struct reader *reader, const config_setting_t *group, struct led_spec *led) {
	if (!value_is_group(reader, group, LED_EXAMPLE) ||
		!read_source(reader, group, !value_check_keys(reader, group, led_keys), &led->control) ||
		!(source_is_midi(&led->control) ? read_midi_send : read_evdev_send)(reader, group, led)) {
		return 0;
	}
	read_values(reader, group, led);
	if (led->evdev_type && config_setting_get_member(group, "count")) {
		setting_error(reader, group, "only MIDI lamps come in rows; remove count");
		return 0;
	}
	return read_count(reader, group, &led->control) > 1 ? read_count(reader, group, &led->send) : 1;
}

void read_leds(
	struct reader *reader, const config_setting_t *list, struct device_profile *profile) {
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
			leds = arena_grow(reader->show->arena, leds, count, sizeof(*leds));
			leds[count++] = led;
		}
	}
	profile->leds = leds;
	profile->led_count = count;
}

static void print_led(FILE *file, const struct led_spec *led) {
	fputs("      { ", file);
	print_source(file, &led->control);
	fputs(" send = ", file);
	if (led->evdev_type) {
		fprintf(file, "\"%s\";",
			libevdev_event_code_get_name((unsigned)led->evdev_type, (unsigned)led->send.code));
	} else {
		print_midi_source(file, &led->send);
	}
	const int *values = led->values;
	if (led->ring) {
		fprintf(file, " ring = [%d, %d]; }", values[0], values[1]);
	} else {
		fprintf(file, " values = [%d, %d, %d, %d]; }", values[0], values[1], values[2], values[3]);
	}
}

void print_leds(FILE *file, const struct device_profile *profile) {
	fputs("    lamps = (\n", file);
	for (size_t i = 0; i < profile->led_count; i++) {
		print_led(file, &profile->leds[i]);
		fputs(i + 1 < profile->led_count ? ",\n" : "\n", file);
	}
	fputs("    );\n", file);
}
