/* The `hours` setting: a group of opening hours, or one text that holds for every day. */
#include "base/nearest.h"
#include "show/sections/sections.h"
#include "show/values/dates.h"
#include "show/values/times.h"

#define HOURS_EXAMPLE "hours = { tue-sun = \"10:00-18:00\"; };"
#define EXCEPTION_EXAMPLE "{ date = \"Dec 24\"; hours = \"10:00-14:00\"; }"

static const struct setting_spec exception_specs[] = {
	{"date", SETTING_TEXT, "The dates to which it applies.", .example = "\"Dec 24\"",
		.read = dates_read, .print = dates_print},
	{"days", SETTING_TEXT, "Limits it to these days of the week.", MEMBER(struct time_rule, days),
		.example = "\"sat\"", .read = days_read, .print = days_print},
	{"hours", SETTING_TEXT, "The hours that replace the week's.", MEMBER(struct time_rule, spans),
		.example = "\"10:00-14:00\"", .read = spans_read, .print = spans_print},
};

static const struct section exception_section = {
	.path = "hours.exceptions[]",
	.help = "Other hours for certain dates. Each exception needs a `date` and `hours`.",
	.example = EXCEPTION_EXAMPLE,
	.layout = PRINT_INLINE_GROUP,
	SPECS(exception_specs),
};

/* Adds one exception for each period of the rule. */
static void add_exceptions(struct reader *reader, struct hours *hours, struct time_rule rule) {
	for (size_t i = 0; i < rule.period_count; i++) {
		hours->exceptions =
			arena_grow(reader->arena, hours->exceptions, hours->exception_count, sizeof(rule));
		hours->exceptions[hours->exception_count++] =
			(struct time_rule){rule.days, &rule.periods[i], 1, rule.spans};
	}
}

static void read_exceptions(struct reader *reader, const config_setting_t *list, void *field) {
	if (!value_is_list(reader, list, "exceptions = ( " EXCEPTION_EXAMPLE " );")) {
		return;
	}
	for (unsigned i = 0; i < setting_count(list); i++) {
		const config_setting_t *group = config_setting_get_elem(list, i);
		struct time_rule rule = {.days = EVERY_DAY, .spans = spans_all_day(reader)};
		if (section_read(reader, &exception_section, group, &rule) &&
			!(setting_member(group, "date") && setting_member(group, "hours"))) {
			setting_error(
				reader, group, "an exception needs a date and hours; write " EXCEPTION_EXAMPLE);
		}
		add_exceptions(reader, field, rule);
	}
}

static void read_closed(struct reader *reader, const config_setting_t *setting, void *field) {
	struct time_rule closed = {.days = EVERY_DAY};
	dates_read(reader, setting, &closed);
	add_exceptions(reader, field, closed);
}

/* The days of the week come first, so that they can be indexed. */
static const char *const known_keys[] = {"mon", "tue", "wed", "thu", "fri", "sat", "sun", "daily",
	"weekdays", "weekends", "closed", "exceptions", NULL};

static void check_days_key(struct reader *reader, const config_setting_t *setting, void *field) {
	(void)field;
	const char *key = config_setting_name(setting);
	if (!days_parse(key)) {
		const char *day = nearest_of(key, day_names);
		setting_error(reader, setting, "unknown key \"%s\" in hours; %s", key,
			day ? arena_printf(reader->scratch, "did you mean \"%s\"?", day)
				: value_advice(reader, key, known_keys));
	}
}

static int days_in_key(const config_setting_t *member) {
	return member ? __builtin_popcount(days_parse(config_setting_name(member))) : 0;
}

/* Reads the keys with the most days first, so that `mon` overrides `daily` wherever it stands. */
static void read_week(struct reader *reader, const config_setting_t *group, struct hours *hours) {
	const config_setting_t *setting_for_day[DAYS_PER_WEEK] = {0};
	bool any_open = false;
	for (int day_count = DAYS_PER_WEEK; day_count > 0; day_count--) {
		for (unsigned i = 0; i < setting_count(group); i++) {
			const config_setting_t *member = config_setting_get_elem(group, i);
			if (days_in_key(member) != day_count) {
				continue;
			}
			struct time_spans spans = {0};
			spans_read(reader, member, &spans);
			any_open = any_open || spans.count > 0;
			for (int day = 0; day < DAYS_PER_WEEK; day++) {
				if (!(days_parse(config_setting_name(member)) >> day & 1)) {
					continue;
				}
				if (days_in_key(setting_for_day[day]) == day_count) {
					setting_error(reader, member, "%s and %s both set %s; keep it in one of them",
						config_setting_name(setting_for_day[day]), config_setting_name(member),
						day_names[day]);
				}
				setting_for_day[day] = member;
				hours->week[day] = spans;
			}
		}
	}
	/* If only closed days are named, the others are open all day. */
	for (int day = 0; day < DAYS_PER_WEEK && !any_open; day++) {
		hours->week[day] = setting_for_day[day] ? hours->week[day] : spans_all_day(reader);
	}
}

static void print_week(struct printer *printer, const void *field) {
	const struct hours *hours = field;
	for (int day = 0; day < DAYS_PER_WEEK; day++) {
		spans_print(printer_key(printer, known_keys[day]), &hours->week[day]);
	}
}

static const struct setting_spec specs[] = {
	{"DAYS", SETTING_ANY_KEY,
		"The hours of those days: `mon` to `sun`, a range such as `tue-fri`, `weekdays`, "
		"`weekends` or `daily`. The key with the fewest days wins.",
		.example = "\"10:00-18:00\"", .read = check_days_key, .print = print_week},
	{"exceptions", SETTING_LIST, "Dates that have other hours.", .section = &exception_section,
		.read = read_exceptions, ITEMS(struct hours, exceptions, exception_count),
		.omit_initial = true},
	{"closed", SETTING_TEXT, "Dates on which the show stays closed.",
		.example = "[\"Dec 25\", \"2027-01-04 to 2027-01-11\"]", .read = read_closed},
};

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

static void read_hours(struct reader *reader, const config_setting_t *setting, void *field) {
	if (!setting) {
		return;
	}
	size_t errors = reader->report.errors;
	struct hours *hours = arena_alloc(reader->arena, 1, sizeof(*hours));
	*(const struct hours **)field = hours;
	if (setting_string(setting_item(setting, 0))) {
		spans_read(reader, setting, &hours->week[0]);
		for (int day = 1; day < DAYS_PER_WEEK; day++) {
			hours->week[day] = hours->week[0];
		}
	} else if (section_read(reader, &hours_section, setting, hours)) {
		read_week(reader, setting, hours);
	}
	if (reader->report.errors == errors && !ever_opens(hours)) {
		setting_warning(reader, setting,
			"these hours never open, so the display stays dark; write " HOURS_EXAMPLE);
	}
}

static void print_hours(struct printer *printer, const void *field) {
	const struct hours *hours = *(const struct hours *const *)field;
	if (hours) {
		section_print(printer, &hours_section, hours);
	}
}

const struct section hours_section = {
	.path = "hours",
	.help = "Opening hours, outside which the display is dark. `hours = \"10:00-18:00\"` holds for "
			"every day.",
	.example = HOURS_EXAMPLE,
	SPECS(specs),
	.read = read_hours,
	.print = print_hours,
};
