/* The `midi` or `evdev` that names a control. */
#include <ctype.h>
#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/nearest.h"
#include "show/controls.h"

#define NO_CODE (-1)

static const char *const midi_keys[] = {
	"cc", "note", "cc14", "nrpn", "pitch_bend", "aftertouch", "program", "channel", NULL};

/* Those with NO_CODE are written `key = true`. */
static const struct {
	const char *key;
	int last_code;
} midi_kinds[SOURCE_KEY] = {
	[SOURCE_MIDI_CC] = {"cc", 127},
	[SOURCE_MIDI_CC14] = {"cc14", 31},
	[SOURCE_MIDI_NRPN] = {"nrpn", 16383},
	[SOURCE_MIDI_NOTE] = {"note", 127},
	[SOURCE_MIDI_KEY_PRESSURE] = {"aftertouch", 127},
	[SOURCE_MIDI_ONE_PROGRAM] = {"program", 127},
	[SOURCE_MIDI_PRESSURE] = {"aftertouch", NO_CODE},
	[SOURCE_MIDI_PROGRAM] = {"program", NO_CODE},
	[SOURCE_MIDI_BEND] = {"pitch_bend", NO_CODE},
};

static const struct param channel_param = {WHOLE_PARAM(channel, 1, 16)};
static const struct param count_param = {WHOLE_PARAM(count, 1, 128)};

int source_evdev_type(const struct control_source *source) {
	return source->kind == SOURCE_KEY ? EV_KEY : source->kind == SOURCE_RELATIVE ? EV_REL : EV_ABS;
}

const char *source_evdev_name(const struct control_source *source) {
	return source_is_midi(source)
		? NULL
		: libevdev_event_code_get_name((unsigned)source_evdev_type(source), (unsigned)source->code);
}

static int last_code(const struct control_source *source) {
	return source_is_midi(source)
		? midi_kinds[source->kind].last_code
		: libevdev_event_type_get_max((unsigned)source_evdev_type(source));
}

static bool read_midi_kind(
	struct reader *reader, const config_setting_t *setting, struct control_source *source) {
	const char *key = config_setting_name(setting), *text = config_setting_get_string(setting);
	bool is_true = text && strcasecmp(text, "true") == 0;
	bool numbered = false;
	for (enum source_kind kind = 0; kind < SOURCE_KEY; kind++) {
		bool has_code = midi_kinds[kind].last_code != NO_CODE;
		if (strcmp(midi_kinds[kind].key, key) == 0 && (has_code || is_true)) {
			source->kind = kind;
			numbered = has_code;
		}
	}
	if (!numbered) {
		if (!is_true) {
			setting_error(reader, setting, "%s takes no number; write %s = true", key, key);
		}
		return is_true;
	}
	struct param param = {.name = key, .kind = PARAM_INTEGER, .max = last_code(source)};
	double code = 0;
	bool valid = value_number(reader, setting, &param, &code);
	source->code = (int)code;
	return valid;
}

bool read_midi_source(
	struct reader *reader, const config_setting_t *group, struct control_source *source) {
	if (!value_is_group(reader, group, "midi = { cc = 16; }")) {
		return false;
	}
	bool known_keys = value_check_keys(reader, group, midi_keys);
	const config_setting_t *kind = NULL;
	int kinds = 0;
	for (const char *const *key = midi_keys; strcmp(*key, channel_param.name) != 0; key++) {
		const config_setting_t *member = config_setting_get_member(group, *key);
		kind = member ? member : kind;
		kinds += member != NULL;
	}
	if (kinds > 1 || (kinds == 0 && known_keys)) {
		setting_error(reader, group,
			"%s needs either cc or note, or one of cc14, nrpn, pitch_bend, aftertouch and "
			"program; write { cc = 16; } or { note = 60; }",
			config_setting_name(group));
	}
	double channel = 0;
	value_member(reader, group, &channel_param, &channel);
	*source = (struct control_source){.channel = (int)channel};
	return kind && kinds == 1 && read_midi_kind(reader, kind, source);
}

static void report_unknown_code(
	struct reader *reader, const config_setting_t *setting, const char *name) {
	/* People leave the prefix out, and a fragment such as "A" is too short to match by itself. */
	struct nearest nearest = {
		.typed = strchr(name, '_') ? name : arena_printf(reader->scratch, "KEY_%s", name)};
	bool wanted = !reader->report.full;
	for (enum source_kind kind = SOURCE_KEY; wanted && kind <= SOURCE_ABSOLUTE; kind++) {
		struct control_source source = {.kind = kind};
		for (; source.code < last_code(&source); source.code++) {
			if (source_evdev_name(&source)) {
				nearest_offer(&nearest, source_evdev_name(&source));
			}
		}
	}
	if (nearest.name) {
		setting_error(reader, setting, "unknown evdev control \"%s\"; did you mean \"%s\"?", name,
			nearest.name);
	} else {
		setting_error(reader, setting,
			"unknown evdev control \"%s\"; write a KEY_, BTN_, REL_ or ABS_ name, as `throng "
			"monitor` shows it",
			name);
	}
}

/* Button boxes use codes that the kernel has no name for. Such a one is written "KEY#266". */
static const char *unnamed_prefix(const struct control_source *source) {
	return source->kind == SOURCE_KEY ? "KEY#" : source->kind == SOURCE_RELATIVE ? "REL#" : "ABS#";
}

static bool find_evdev(const char *name, struct control_source *source) {
	const char *prefix = unnamed_prefix(source);
	if (strncmp(name, prefix, strlen(prefix)) == 0) {
		const char *digits = name + strlen(prefix);
		char *end;
		long code = strtol(digits, &end, 10);
		source->code = (int)code;
		return isdigit((unsigned char)*digits) && !*end && code <= last_code(source);
	}
	int type = source_evdev_type(source);
	source->code = libevdev_event_code_from_name((unsigned)type, name);
	/* libevdev looks the code up in one table for all types. */
	return source->code >= 0 && libevdev_event_type_from_code_name(name) == type &&
		source_evdev_name(source);
}

static bool read_evdev(
	struct reader *reader, const config_setting_t *setting, struct control_source *source) {
	const char *text = value_word(reader, setting, "evdev = \"REL_DIAL\"");
	if (!text) {
		return false;
	}
	char *name = arena_strdup(reader->scratch, text);
	for (char *c = name; *c; c++) {
		*c = (char)toupper((unsigned char)*c);
	}
	for (enum source_kind kind = SOURCE_KEY; kind <= SOURCE_ABSOLUTE; kind++) {
		*source = (struct control_source){.kind = kind};
		if (find_evdev(name, source)) {
			return true;
		}
	}
	report_unknown_code(reader, setting, text);
	return false;
}

bool read_source(struct reader *reader, const config_setting_t *group, bool quiet,
	struct control_source *source) {
	const config_setting_t *midi = config_setting_get_member(group, "midi");
	const config_setting_t *evdev = config_setting_get_member(group, "evdev");
	if ((midi && evdev) || (!midi && !evdev && !quiet)) {
		setting_error(reader, group,
			"a control needs either midi or evdev; write midi = { cc = 16; } or evdev = \"KEY_A\"");
	}
	return midi ? read_midi_source(reader, midi, source) : read_evdev(reader, evdev, source);
}

int read_count(
	struct reader *reader, const config_setting_t *group, const struct control_source *first) {
	double count = 1;
	value_member(reader, group, &count_param, &count);
	int room = last_code(first) == NO_CODE ? 1 : last_code(first) - first->code + 1;
	if (count > room) {
		setting_error(reader, config_setting_get_member(group, count_param.name),
			"count = %g runs past the last control of this kind; write at most %d", count, room);
		return 1;
	}
	return (int)count;
}

void print_midi_source(FILE *file, const struct control_source *source) {
	if (last_code(source) == NO_CODE) {
		fprintf(file, "{ %s = true;", midi_kinds[source->kind].key);
	} else {
		fprintf(file, "{ %s = %d;", midi_kinds[source->kind].key, source->code);
	}
	if (source->channel > 0) {
		fprintf(file, " channel = %d;", source->channel);
	}
	fputs(" };", file);
}

void print_source(FILE *file, const struct control_source *source) {
	if (source_is_midi(source)) {
		fputs("midi = ", file);
		print_midi_source(file, source);
	} else if (source_evdev_name(source)) {
		fprintf(file, "evdev = \"%s\";", source_evdev_name(source));
	} else {
		fprintf(file, "evdev = \"%s%d\";", unnamed_prefix(source), source->code);
	}
}
