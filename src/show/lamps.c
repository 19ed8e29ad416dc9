/* The `lamps` of a profile. */
#include <libevdev/libevdev.h>

#include "show/controls.h"

#define LAMP_EXAMPLE "{ midi = { note = 1; }; values = [0, 0, 5, 1]; }"

static const char *const lamp_keys[] = {"midi", "evdev", "count", "send", "values", "ring", NULL};

static bool read_midi_send(
	struct reader *reader, const config_setting_t *group, struct lamp_spec *lamp) {
	const config_setting_t *send = config_setting_get_member(group, "send");
	lamp->send = lamp->control;
	if (send && !read_midi_source(reader, send, &lamp->send)) {
		return false;
	}
	if (lamp->send.kind != SOURCE_MIDI_CC && lamp->send.kind != SOURCE_MIDI_NOTE) {
		setting_error(reader, send ? send : group,
			"a lamp is lit by a cc or a note; write send = { cc = 9; }");
		return false;
	}
	if (lamp->send.channel == 0) {
		lamp->send.channel = lamp->control.channel ? lamp->control.channel : 1;
	}
	return true;
}

static bool read_evdev_send(
	struct reader *reader, const config_setting_t *group, struct lamp_spec *lamp) {
	const config_setting_t *send = config_setting_get_member(group, "send");
	const char *name = send ? config_setting_get_string(send) : NULL;
	lamp->evdev_type = name ? libevdev_event_type_from_code_name(name) : 0;
	if (lamp->evdev_type != EV_LED && lamp->evdev_type != EV_MSC) {
		setting_error(reader, send ? send : group,
			"this lamp needs an LED_ or MSC_ name; write send = \"LED_SCROLLL\"");
		return false;
	}
	lamp->send = (struct source){SOURCE_KEY, 0, libevdev_event_code_from_code_name(name)};
	return true;
}

static void read_values(
	struct reader *reader, const config_setting_t *group, struct lamp_spec *lamp) {
	const config_setting_t *ring = config_setting_get_member(group, "ring");
	const config_setting_t *values = config_setting_get_member(group, "values");
	const config_setting_t *list = ring ? ring : values;
	struct param param = {.name = ring ? "ring" : "values",
		.kind = PARAM_INTEGER,
		.max = lamp->evdev_type ? 255 : 127};
	lamp->ring = ring != NULL;
	lamp->values[LAMP_STATES - 1] = ring ? 0 : lamp->evdev_type == EV_LED ? 1 : (int)param.max;
	unsigned count = ring ? 2 : LAMP_STATES;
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
		lamp->values[i] = (int)value;
	}
}

/* Returns how many lamps in a row it stands for. */
static int read_lamp(struct reader *reader, const config_setting_t *group, struct lamp_spec *lamp) {
	if (!value_is_group(reader, group, LAMP_EXAMPLE) ||
		!read_source(reader, group, !value_check_keys(reader, group, lamp_keys), &lamp->control) ||
		!(source_is_midi(&lamp->control) ? read_midi_send : read_evdev_send)(reader, group, lamp)) {
		return 0;
	}
	read_values(reader, group, lamp);
	if (lamp->evdev_type && config_setting_get_member(group, "count")) {
		setting_error(reader, group, "only MIDI lamps come in rows; remove count");
		return 0;
	}
	return read_count(reader, group, &lamp->control) > 1 ? read_count(reader, group, &lamp->send)
														 : 1;
}

void read_lamps(struct reader *reader, const config_setting_t *list, struct profile *profile) {
	if (!value_is_list(reader, list, "lamps = ( " LAMP_EXAMPLE " );")) {
		return;
	}
	struct lamp_spec *lamps = NULL;
	size_t count = 0;
	for (unsigned i = 0; i < setting_count(list); i++) {
		struct lamp_spec lamp = {0};
		int row = read_lamp(reader, config_setting_get_elem(list, i), &lamp);
		if (count + (size_t)row > LIMIT_BINDINGS) {
			setting_error(reader, list, "these lamps are too many; keep to %d", LIMIT_BINDINGS);
			break;
		}
		for (; row > 0; row--, lamp.control.code++, lamp.send.code++) {
			lamps = arena_grow(reader->show->arena, lamps, count, sizeof(*lamps));
			lamps[count++] = lamp;
		}
	}
	profile->lamps = lamps;
	profile->lamp_count = count;
}

static void print_lamp(FILE *file, const struct lamp_spec *lamp) {
	fputs("      { ", file);
	print_source(file, &lamp->control);
	fputs(" send = ", file);
	if (lamp->evdev_type) {
		fprintf(file, "\"%s\";",
			libevdev_event_code_get_name((unsigned)lamp->evdev_type, (unsigned)lamp->send.code));
	} else {
		print_midi_source(file, &lamp->send);
	}
	const int *values = lamp->values;
	if (lamp->ring) {
		fprintf(file, " ring = [%d, %d]; }", values[0], values[1]);
	} else {
		fprintf(file, " values = [%d, %d, %d, %d]; }", values[0], values[1], values[2], values[3]);
	}
}

void print_lamps(FILE *file, const struct profile *profile) {
	fputs("    lamps = (\n", file);
	for (size_t i = 0; i < profile->lamp_count; i++) {
		print_lamp(file, &profile->lamps[i]);
		fputs(i + 1 < profile->lamp_count ? ",\n" : "\n", file);
	}
	fputs("    );\n", file);
}
