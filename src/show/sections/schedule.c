/* The `schedule` list, whose programmes each play another playlist at certain times. */
#include "show/sections/sections.h"
#include "show/show.h"
#include "show/values/dates.h"
#include "show/values/times.h"

#define PROGRAMME_EXAMPLE "{ hours = \"18:00-23:00\"; playlist = ( \"dusk\" ); }"

struct programme_settings {
	struct time_rule when;
	struct show show;
};

/* The times are checked before the playlist is read, and the playlist needs the timing. */
enum {
	PASS_TIMES,
	PASS_PLAYBACK,
	PASS_PLAYLIST,
};

static void print_playback(struct printer *printer, const void *field) {
	struct printer group = printer_open(printer, PRINT_INLINE_GROUP);
	section_print_members(&group, &playback_section, field);
	printer_close(&group);
}

static const struct setting_spec specs[] = {
	{"hours", SETTING_TEXT, "The times of day at which it plays.",
		MEMBER(struct programme_settings, when.spans), .example = "\"18:00-23:00\"",
		.read = spans_read, .print = spans_print, .print_order = 2, .same_line = true},
	{"days", SETTING_TEXT, "The days of the week on which it plays.",
		MEMBER(struct programme_settings, when.days), .example = "\"tue-fri\"", .read = days_read,
		.print = days_print, .print_order = 1, .same_line = true},
	{"date", SETTING_TEXT, "The dates on which it plays.", MEMBER(struct programme_settings, when),
		.example = "\"Dec 24 to Jan 2\"", .read = dates_read, .print = dates_print},
	{"playlist", SETTING_LIST,
		"What it plays, from the same presets as the outer playlist. Each item needs one.",
		MEMBER(struct programme_settings, show), .section = &entry_section, .pass = PASS_PLAYLIST,
		.print_order = 4},
	{"playback", SETTING_GROUP, "Whatever differs from the outer `playback`.",
		FIELD(struct programme_settings, show), .section = &playback_section, .pass = PASS_PLAYBACK,
		.print = print_playback, .print_order = 3},
};

static struct programme read_programme(
	struct reader *reader, const config_setting_t *group, const struct show *outer) {
	struct programme_settings *settings = arena_alloc(reader->arena, 1, sizeof(*settings));
	if (!section_is_group(reader, &programme_section, group)) {
		return (struct programme){.show = &settings->show};
	}
	const config_setting_t *list = setting_member(group, "playlist");
	const config_setting_t *playback = setting_member(group, "playback");
	if (section_check_keys(reader, &programme_section, group) == KEYS_RIGHT &&
		(!list || setting_count(group) == (playback ? 2u : 1u))) {
		setting_error(reader, group,
			"each item of schedule needs a playlist, and hours, days or a date; "
			"write " PROGRAMME_EXAMPLE);
	}
	size_t errors = reader->report.errors;
	settings->when = (struct time_rule){.days = EVERY_DAY, .spans = spans_all_day(reader)};
	section_read_pass(reader, &programme_section, group, settings, PASS_TIMES);
	if (reader->report.errors == errors && settings->when.spans.count == 0) {
		setting_error(reader, group,
			"this playlist has no hours to play in; to close, use the hours outside schedule");
	}
	settings->show =
		(struct show){.shuffle = outer->shuffle, .sync = outer->sync, .timing = outer->timing};
	section_read_pass(reader, &programme_section, group, settings, PASS_PLAYBACK);
	section_read_pass(reader, &programme_section, group, settings, PASS_PLAYLIST);
	return (struct programme){settings->when, &settings->show};
}

static void read_schedule(struct reader *reader, const config_setting_t *list, void *field) {
	struct show *show = field;
	if (!value_is_list(reader, list, "schedule = ( " PROGRAMME_EXAMPLE " );")) {
		return;
	}
	unsigned count = setting_count(list);
	if (count > LIMIT_PROGRAMMES) {
		setting_error(reader, list, "%u scheduled playlists are too many; keep to %d", count,
			LIMIT_PROGRAMMES);
		return;
	}
	show->schedule = arena_alloc(reader->arena, count, sizeof(*show->schedule));
	show->schedule_count = count;
	for (unsigned i = 0; i < count; i++) {
		show->schedule[i] = read_programme(reader, config_setting_get_elem(list, i), show);
	}
}

static void print_schedule(struct printer *printer, const void *field) {
	const struct show *show = field;
	struct printer list = printer_open_if_used(printer, PRINT_LIST);
	for (size_t i = 0; i < show->schedule_count; i++) {
		struct programme_settings settings = {show->schedule[i].when, *show->schedule[i].show};
		section_print(&list, &programme_section, &settings);
	}
	printer_close(&list);
}

const struct section programme_section = {
	.path = "schedule[]",
	.help = "A playlist for certain times. Give at least one of `hours`, `days` and `date`. What "
			"is left out means always.",
	.example = PROGRAMME_EXAMPLE,
	SPECS(specs),
	.read = read_schedule,
	.print = print_schedule,
};
