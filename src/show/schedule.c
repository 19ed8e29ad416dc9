/* The `hours` group and the `schedule` list. */
#include "base/nearest.h"
#include "show/value.h"
#include "show/when.h"

#define HOURS_EXAMPLE "hours = { tue-sun = \"10:00-18:00\"; };"
#define EXCEPTION_EXAMPLE "{ date = \"Dec 24\"; hours = \"10:00-14:00\"; }"
#define PROGRAMME_EXAMPLE "{ hours = \"18:00-23:00\"; playlist = ( \"dusk\" ); }"

static const char *const hours_keys[] = {"mon", "tue", "wed", "thu", "fri", "sat", "sun", "daily",
	"weekdays", "weekends", "closed", "exceptions", NULL};
static const char *const exception_keys[] = {"date", "days", "hours", NULL};
static const char *const programme_keys[] = {"hours", "days", "date", "playlist", "playback", NULL};

/* Reads the members that say when. What is left out means always. */
static struct time_rule read_rule(struct reader *reader, const config_setting_t *group) {
	struct time_rule rule = {.days = EVERY_DAY, .spans = spans_all_day(reader)};
	const config_setting_t *date = config_setting_get_member(group, "date");
	if (date && config_setting_is_list(date) && setting_count(date) == 0) {
		setting_error(reader, date, "no date is named; write date = \"Dec 24\"");
	}
	read_periods(reader, date, &rule);
	read_days(reader, config_setting_get_member(group, "days"), &rule.days);
	read_spans(reader, config_setting_get_member(group, "hours"), &rule.spans);
	return rule;
}

static void add_exceptions(struct reader *reader, struct hours *hours, struct time_rule rule) {
	for (size_t i = 0; i < rule.period_count; i++) {
		hours->exceptions = arena_grow(
			reader->show->arena, hours->exceptions, hours->exception_count, sizeof(rule));
		hours->exceptions[hours->exception_count++] =
			(struct time_rule){rule.days, &rule.periods[i], 1, rule.spans};
	}
}

static void read_exceptions(
	struct reader *reader, const config_setting_t *list, struct hours *hours) {
	if (!value_is_list(reader, list, "exceptions = ( " EXCEPTION_EXAMPLE " );")) {
		return;
	}
	for (unsigned i = 0; i < setting_count(list); i++) {
		const config_setting_t *group = config_setting_get_elem(list, i);
		if (!value_is_group(reader, group, EXCEPTION_EXAMPLE)) {
			continue;
		}
		if (value_check_keys(reader, group, exception_keys) &&
			!(config_setting_get_member(group, "date") &&
				config_setting_get_member(group, "hours"))) {
			setting_error(
				reader, group, "an exception needs a date and hours; write " EXCEPTION_EXAMPLE);
		}
		add_exceptions(reader, hours, read_rule(reader, group));
	}
}

static void report_unknown_key(struct reader *reader, const config_setting_t *member) {
	const char *key = config_setting_name(member);
	const char *day = nearest_of(key, day_names);
	setting_error(reader, member, "unknown key \"%s\" in hours; %s", key,
		day ? arena_printf(reader->scratch, "did you mean \"%s\"?", day)
			: value_advice(reader, key, hours_keys));
}

static int days_in_key(const config_setting_t *member) {
	return member ? __builtin_popcount(parse_days(config_setting_name(member))) : 0;
}

/* From the widest key to the narrowest, so that `mon` holds over `daily` in whatever order. */
static void read_week(struct reader *reader, const config_setting_t *group, struct hours *hours) {
	const config_setting_t *owners[DAYS_PER_WEEK] = {0};
	bool any_open = false;
	for (int width = DAYS_PER_WEEK; width > 0; width--) {
		for (unsigned i = 0; i < setting_count(group); i++) {
			const config_setting_t *member = config_setting_get_elem(group, i);
			if (days_in_key(member) != width) {
				continue;
			}
			struct spans spans = {0};
			read_spans(reader, member, &spans);
			any_open = any_open || spans.count > 0;
			for (int day = 0; day < DAYS_PER_WEEK; day++) {
				if (!(parse_days(config_setting_name(member)) >> day & 1)) {
					continue;
				}
				if (days_in_key(owners[day]) == width) {
					setting_error(reader, member, "%s and %s both set %s; keep it in one of them",
						config_setting_name(owners[day]), config_setting_name(member),
						day_names[day]);
				}
				owners[day] = member;
				hours->week[day] = spans;
			}
		}
	}
	/* Whoever names only the days off means the others to be open. */
	for (int day = 0; day < DAYS_PER_WEEK && !any_open; day++) {
		hours->week[day] = owners[day] ? hours->week[day] : spans_all_day(reader);
	}
}

static bool ever_opens(const struct hours *hours) {
	size_t count = 0;
	for (int day = 0; day < DAYS_PER_WEEK; day++) {
		count += hours->week[day].count;
	}
	for (size_t i = 0; i < hours->exception_count; i++) {
		count += hours->exceptions[i].spans.count;
	}
	return count > 0;
}

static void read_hours_group(
	struct reader *reader, const config_setting_t *group, struct hours *hours) {
	for (unsigned i = 0; i < setting_count(group); i++) {
		const config_setting_t *member = config_setting_get_elem(group, i);
		if (!days_in_key(member) && value_find(hours_keys, config_setting_name(member)) < 0) {
			report_unknown_key(reader, member);
		}
	}
	read_week(reader, group, hours);
	read_exceptions(reader, config_setting_get_member(group, "exceptions"), hours);
	struct time_rule closed = {.days = EVERY_DAY};
	read_periods(reader, config_setting_get_member(group, "closed"), &closed);
	add_exceptions(reader, hours, closed);
}

void read_hours(struct reader *reader, const config_setting_t *setting) {
	if (!setting) {
		return;
	}
	size_t errors = reader->report.errors;
	struct hours *hours = arena_alloc(reader->show->arena, 1, sizeof(*hours));
	const config_setting_t *first = config_setting_get_elem(setting, 0);
	if (config_setting_get_string(setting) ||
		(config_setting_is_list(setting) && first && config_setting_get_string(first))) {
		read_spans(reader, setting, &hours->week[0]);
		for (int day = 1; day < DAYS_PER_WEEK; day++) {
			hours->week[day] = hours->week[0];
		}
	} else if (value_is_group(reader, setting, HOURS_EXAMPLE)) {
		read_hours_group(reader, setting, hours);
	}
	if (reader->report.errors == errors && !ever_opens(hours)) {
		setting_warning(reader, setting,
			"these hours never open, so the display stays dark; write " HOURS_EXAMPLE);
	}
	reader->show->hours = hours;
}

static void read_programme(struct reader *reader, const config_setting_t *group,
	struct timing timing, struct programme *programme) {
	struct show *show = arena_alloc(reader->show->arena, 1, sizeof(*show));
	programme->show = show;
	if (!value_is_group(reader, group, PROGRAMME_EXAMPLE)) {
		return;
	}
	bool known_keys = value_check_keys(reader, group, programme_keys);
	const config_setting_t *list = config_setting_get_member(group, "playlist");
	const config_setting_t *playback = config_setting_get_member(group, "playback");
	if (known_keys && (!list || setting_count(group) == (playback ? 2u : 1u))) {
		setting_error(reader, group,
			"each item of schedule needs a playlist, and hours, days or a date; "
			"write " PROGRAMME_EXAMPLE);
	}
	size_t errors = reader->report.errors;
	programme->when = read_rule(reader, group);
	if (reader->report.errors == errors && programme->when.spans.count == 0) {
		setting_error(reader, group,
			"this playlist has no hours to play in; to close, use the hours outside schedule");
	}
	show->shuffle = reader->show->shuffle;
	show->sync = reader->show->sync;
	read_playlist(reader, list, read_playback(reader, playback, timing, show), show);
}

void read_schedule(struct reader *reader, const config_setting_t *list, struct timing timing) {
	if (!value_is_list(reader, list, "schedule = ( " PROGRAMME_EXAMPLE " );")) {
		return;
	}
	unsigned count = setting_count(list);
	if (count > LIMIT_PROGRAMMES) {
		setting_error(reader, list, "%u scheduled playlists are too many; keep to %d", count,
			LIMIT_PROGRAMMES);
		return;
	}
	struct show *show = reader->show;
	show->schedule = arena_alloc(show->arena, count, sizeof(*show->schedule));
	show->schedule_count = count;
	for (unsigned i = 0; i < count; i++) {
		read_programme(reader, config_setting_get_elem(list, i), timing, &show->schedule[i]);
	}
}

void finish_schedule(const struct show *show) {
	for (size_t i = 0; i < show->schedule_count; i++) {
		struct show *programme = (struct show *)show->schedule[i].show;
		struct show own = *programme;
		*programme = *show;
		programme->shuffle = own.shuffle;
		programme->sync = own.sync;
		programme->entries = own.entries;
		programme->entry_count = own.entry_count;
		programme->presets = own.presets;
		programme->preset_count = own.preset_count;
		programme->all_presets = own.presets;
		programme->all_preset_count = own.preset_count;
		programme->schedule = NULL;
		programme->schedule_count = 0;
	}
}
