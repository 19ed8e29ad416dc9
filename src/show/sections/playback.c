/* The tables of `playback` and of an entry's timing. */
#include "show/sections/playback.h"

static const char *const transition_names[] = {
	[TRANSITION_CROSSFADE] = "crossfade",
	[TRANSITION_DISSOLVE] = "dissolve",
	[TRANSITION_BLACK] = "black",
	[TRANSITION_MORPH] = "morph",
	NULL,
};

static const struct setting_spec timing_specs[] = {
	{"duration", SETTING_NUMBER,
		"How long an entry plays, from the end of its fade in to the end of its fade out.",
		FIELD(struct timing, duration), .unit = "s", .min = 0.01, .max = 366 * 86400,
		.initial = 120},
	{"fade", SETTING_NUMBER, "The length of the fade that leads out of an entry. 0 is a cut.",
		FIELD(struct timing, fade), .unit = "s", .max = 3600, .initial = 8},
	{"transition", SETTING_CHOICE, "How that fade looks.", FIELD(struct timing, transition),
		.choices = transition_names, .pass = 1},
};

const struct section timing_section = {SPECS(timing_specs)};

void timing_read(struct reader *reader, const config_setting_t *group, void *field) {
	struct timing *timing = field;
	size_t errors = reader->report.errors;
	section_read_pass(reader, &timing_section, group, timing, 0);
	bool both_valid = reader->report.errors == errors;
	section_read_pass(reader, &timing_section, group, timing, 1);

	/* In `playback`, a fade without a duration may be meant for entries with longer durations. */
	bool is_entry = config_setting_name(group) == NULL;
	const config_setting_t *fade = setting_member(group, "fade");
	if (both_valid && fade && (is_entry || setting_member(group, "duration")) &&
		timing->fade > timing->duration) {
		setting_error(reader, fade,
			"fade = %g is longer than the duration of %g s, which includes it; shorten the fade "
			"or lengthen the duration",
			timing->fade, timing->duration);
	}
}

struct playback_settings {
	bool shuffle, sync;
	struct timing timing;
	bool inherited_sync;
};

static bool changes_sync(const void *object) {
	const struct playback_settings *settings = object;
	return settings->sync != settings->inherited_sync;
}

static const struct setting_spec specs[] = {
	{"order", SETTING_CHOICE,
		"A shuffle plays each entry once a round, and no preset follows itself.",
		FIELD(struct playback_settings, shuffle),
		.choices = PARAM_CHOICES("sequential", "shuffle")},
	{"sync", SETTING_CHOICE,
		"With \"clock\", the system time decides what plays, which keeps several machines "
		"together.",
		FIELD(struct playback_settings, sync), .choices = PARAM_CHOICES("off", "clock"),
		.print_if = changes_sync},
	{.kind = SETTING_INCLUDE,
		FIELD(struct playback_settings, timing),
		.section = &timing_section,
		.read = timing_read,
		.unprinted = true},
};

const struct section playback_section = {
	.path = "playback",
	.help = "The order of the playlist, and the timing of entries that give none of their own.",
	.example = "playback = { duration = 120; fade = 8; };",
	SPECS(specs),
};

void playback_read(struct reader *reader, const config_setting_t *group, struct show *show,
	struct timing *timing) {
	struct playback_settings settings = {
		.shuffle = show->shuffle, .sync = show->sync, .timing = *timing};
	section_read(reader, &playback_section, group, &settings);
	show->shuffle = settings.shuffle;
	show->sync = settings.sync;
	*timing = settings.timing;
}

void playback_print(struct printer *printer, const struct show *show, const struct show *outer) {
	struct playback_settings settings = {
		.shuffle = show->shuffle, .sync = show->sync, .inherited_sync = outer && outer->sync};
	struct printer group = printer_open(printer, outer ? PRINT_INLINE_GROUP : PRINT_GROUP);
	section_print_members(&group, &playback_section, &settings);
	printer_close(&group);
}

void playback_setting_read(struct reader *reader, const config_setting_t *setting, void *field) {
	struct timing *timing = &load_state(reader)->timing;
	section_set_defaults(&timing_section, timing);
	playback_read(reader, setting, field, timing);
}

void playback_setting_print(struct printer *printer, const void *field) {
	playback_print(printer, field, NULL);
}
