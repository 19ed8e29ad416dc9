#include "show/when.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "show/value.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define SHORT_NAME 3
#define NOON (12 * 60)
#define FIRST_YEAR 2000
#define SPAN_EXAMPLE "\"10:00-18:00\", \"10:00-13:00, 14:00-18:00\", \"all day\" or \"closed\""
#define DAYS_EXAMPLE "\"sat\", \"tue-fri\" or \"mon, wed\""
#define DATE_EXAMPLE "\"2026-12-24\", \"Dec 24\" for every year, or \"Dec 24 to Jan 2\""

/* Each take_ function steps over what it names and the spaces after it, or else stays put. */
static bool take(const char **at, const char *word) {
	size_t length = strlen(word);
	if (strncmp(*at, word, length) != 0 ||
		(isalpha((unsigned char)word[0]) && isalpha((unsigned char)(*at)[length]))) {
		return false;
	}
	*at += length + strspn(*at + length, " ");
	return true;
}

static bool take_range_mark(const char **at) {
	return take(at, "--") || take(at, "-") || take(at, "..") || take(at, "to") || take(at, "until");
}

static bool take_list_mark(const char **at) {
	return take(at, ",") || take(at, "and") || take(at, "&");
}

/* Returns how many digits it took, which is at most 4. */
static int take_number(const char **at, int *number) {
	size_t digits = strspn(*at, DIGITS);
	if (digits == 0 || digits > 4) {
		return 0;
	}
	*number = (int)strtol(*at, NULL, 10);
	*at += digits + strspn(*at + digits, " ");
	return (int)digits;
}

/* The index of the name of which three letters or more are written, or -1. */
static int take_name(const char **at, const char *const *names) {
	size_t length = strspn(*at, LETTERS);
	for (int i = 0; names[i] && length >= SHORT_NAME; i++) {
		if (strncmp(names[i], *at, length) == 0) {
			*at += length;
			*at += (*at)[0] == '.' && (*at)[1] != '.';
			*at += strspn(*at, " ");
			return i;
		}
	}
	return -1;
}

static unsigned item_count(const config_setting_t *setting) {
	return !setting ? 0 : config_setting_is_list(setting) ? setting_count(setting) : 1;
}

static const config_setting_t *item_of(const config_setting_t *setting, unsigned index) {
	return config_setting_is_list(setting) ? config_setting_get_elem(setting, index) : setting;
}

struct clock {
	int minute;
	bool twelve; /* written with am or pm */
	bool unsure; /* such as 6:00, which may be the morning or the evening */
};

static bool take_clock(const char **at, struct clock *clock) {
	bool noon = take(at, "noon");
	if (noon || take(at, "midnight")) {
		*clock = (struct clock){.minute = noon ? NOON : 0};
		return true;
	}
	bool padded = **at == '0';
	int hour = 0, minute = 0;
	int digits = take_number(at, &hour);
	if (digits > 2) {
		minute = hour % 100;
		hour /= 100;
	} else if (strspn(*at, ":.h") == 1 && strspn(*at + 1, DIGITS) == 2) {
		++*at;
		take_number(at, &minute);
	}
	take(at, "h");
	bool pm = take(at, "pm") || take(at, "p.m.");
	bool twelve = pm || take(at, "am") || take(at, "a.m.");
	*clock = (struct clock){
		.minute = (twelve ? hour % 12 + (pm ? 12 : 0) : hour) * 60 + minute,
		.twelve = twelve,
		.unsure = !twelve && !padded && hour <= 12,
	};
	return digits > 0 && minute < 60 && clock->minute <= MINUTES_PER_DAY && (!twelve || hour <= 12);
}

/* Returns what is wrong, or NULL. */
static const char *take_span(const char **at, struct span *span) {
	struct clock from, to;
	if (take(at, "all day") || take(at, "open")) {
		*span = (struct span){0, MINUTES_PER_DAY};
		return NULL;
	}
	if (!take_clock(at, &from) || !take_range_mark(at) || !take_clock(at, &to) ||
		from.minute == MINUTES_PER_DAY) {
		return "is not a span of time; write " SPAN_EXAMPLE;
	}
	bool overnight = to.minute <= from.minute;
	bool sure = overnight && take(at, "next day");
	/* 9-5 is office hours, and would otherwise keep the show open all night. */
	if (!sure &&
		((from.unsure && to.twelve) ||
			(to.unsure && (from.twelve || (overnight && to.minute + NOON > from.minute))))) {
		return "could mean the morning or the evening; use the 24-hour clock, as in "
			   "\"09:00-17:00\", \"18:00-02:00\" or \"18:00-10:00 next day\"";
	}
	*span = (struct span){from.minute, to.minute + (overnight ? MINUTES_PER_DAY : 0)};
	return NULL;
}

static int compare_spans(const void *a, const void *b) {
	const struct span *left = a, *right = b;
	return left->from != right->from ? left->from - right->from : left->to - right->to;
}

struct spans spans_all_day(struct reader *reader) {
	struct span *span = arena_alloc(reader->show->arena, 1, sizeof(*span));
	span->to = MINUTES_PER_DAY;
	return (struct spans){span, 1};
}

void read_spans(struct reader *reader, const config_setting_t *setting, struct spans *spans) {
	struct spans read = {0};
	for (unsigned i = 0; i < item_count(setting); i++) {
		const char *text = value_word(reader, item_of(setting, i), SPAN_EXAMPLE);
		if (!text || strcasecmp(text, "closed") == 0) {
			continue;
		}
		const char *at = value_lower(reader, text);
		const char *problem;
		do {
			if (read.count == LIMIT_SPANS) {
				setting_error(reader, setting, "too many spans in a day; keep to %d", LIMIT_SPANS);
				return;
			}
			read.items =
				arena_grow(reader->show->arena, read.items, read.count, sizeof(*read.items));
			problem = take_span(&at, &read.items[read.count++]);
		} while (!problem && take_list_mark(&at));
		if (problem || *at) {
			setting_error(reader, item_of(setting, i), "\"%s\" %s", text,
				problem ? problem : "has more after its last time; write " SPAN_EXAMPLE);
		}
	}
	if (read.count > 0) {
		qsort(read.items, read.count, sizeof(*read.items), compare_spans);
	}
	*spans = setting ? read : *spans;
}

static unsigned take_days(const char **at) {
	static const struct {
		const char *name;
		unsigned days;
	} sets[] = {{"daily", EVERY_DAY}, {"weekdays", 0x1f}, {"weekends", 0x60}, {"weekend", 0x60}};
	for (size_t i = 0; i < COUNT_OF(sets); i++) {
		if (take(at, sets[i].name)) {
			return sets[i].days;
		}
	}
	int day = take_name(at, day_names);
	int last = take_range_mark(at) ? take_name(at, day_names) : day;
	if (day < 0 || last < 0) {
		return 0;
	}
	unsigned days = 1u << last;
	for (; day != last; day = (day + 1) % DAYS_PER_WEEK) {
		days |= 1u << day;
	}
	return days;
}

unsigned parse_days(const char *text) {
	unsigned days = 0, more;
	do {
		more = take_days(&text);
		days |= more;
	} while (more && take_list_mark(&text));
	return more && !*text ? days : 0;
}

void read_days(struct reader *reader, const config_setting_t *setting, unsigned *days) {
	if (!setting) {
		return;
	}
	if (item_count(setting) == 0) {
		setting_error(reader, setting, "no days are named; write " DAYS_EXAMPLE);
	}
	*days = 0;
	for (unsigned i = 0; i < item_count(setting); i++) {
		const char *text = value_word(reader, item_of(setting, i), DAYS_EXAMPLE);
		unsigned more = text ? parse_days(value_lower(reader, text)) : 0;
		if (text && !more) {
			setting_error(reader, item_of(setting, i),
				"\"%s\" is not a day of the week; write " DAYS_EXAMPLE, text);
		}
		*days |= more;
	}
}

static const char not_a_date[] = "is not a date; write " DATE_EXAMPLE;

static bool take_day_of_month(const char **at, int *day) {
	int digits = take_number(at, day);
	if (!take(at, "st") && !take(at, "nd") && !take(at, "rd")) {
		take(at, "th");
	}
	return digits == 1 || digits == 2;
}

static void take_year(const char **at, const char *mark, int *year) {
	const char *after = *at;
	take(&after, mark);
	if (strspn(after, DIGITS) == 4) {
		take_number(&after, year);
		*at = after;
	}
}

/* "Dec 24" or "24 December", and perhaps a year. */
static bool take_worded_date(const char **at, struct date *date) {
	const char *after = *at;
	int day = 0;
	bool day_first = take_day_of_month(&after, &day);
	take(&after, ".");
	int month = take_name(&after, month_names);
	if (month < 0 || (!day_first && (day || !take_day_of_month(&after, &day)))) {
		return false;
	}
	*date = (struct date){0, month + 1, day};
	take_year(&after, ",", &date->year);
	*at = after;
	return true;
}

/* Returns what is wrong, or NULL. */
static const char *take_date_in_digits(const char **at, struct date *date) {
	int first = 0, second = 0;
	int digits = take_number(at, &first);
	char mark[] = {**at, '\0'};
	if (!digits || !strspn(mark, "-./") || !take(at, mark) || !take_number(at, &second)) {
		return not_a_date;
	}
	if (digits == 4) {
		*date = (struct date){first, second, 0};
		return first && take(at, mark) && take_number(at, &date->day) ? NULL : not_a_date;
	}
	*date =
		first > MONTHS_PER_YEAR ? (struct date){0, second, first} : (struct date){0, first, second};
	take_year(at, mark, &date->year);
	if (first != second && first <= MONTHS_PER_YEAR && second <= MONTHS_PER_YEAR) {
		return "could have the day or the month first; write " DATE_EXAMPLE;
	}
	return NULL;
}

static const char *take_date(const char **at, struct date *date) {
	const char *problem = take_worded_date(at, date) ? NULL : take_date_in_digits(at, date);
	if (!problem &&
		(date->month < 1 || date->month > MONTHS_PER_YEAR ||
			(date->year && date->year < FIRST_YEAR) ||
			date_from_number(date_number(*date)).day != date->day)) {
		return "is not in the calendar; check the day, the month and the year";
	}
	return problem;
}

static const char *take_period(const char **at, struct period *period) {
	const char *problem = take_date(at, &period->first);
	period->last = period->first;
	if (problem || !take_range_mark(at)) {
		return problem;
	}
	problem = take_date(at, &period->last);
	if (problem) {
		return problem;
	}
	if (!period->first.year != !period->last.year) {
		return "has a year at one end only; give both a year, or neither for every year";
	}
	if (period->first.year && date_number(period->last) < date_number(period->first)) {
		return "ends before it starts; check the years, and write the earlier date first";
	}
	return NULL;
}

void read_periods(struct reader *reader, const config_setting_t *setting, struct time_rule *rule) {
	for (unsigned i = 0; i < item_count(setting); i++) {
		const char *text = value_word(reader, item_of(setting, i), DATE_EXAMPLE);
		if (!text) {
			continue;
		}
		const char *at = value_lower(reader, text);
		if (parse_days(at)) {
			setting_error(reader, item_of(setting, i), "\"%s\" names days of the week; write %s",
				text,
				strcmp(config_setting_name(setting), "closed") == 0 ? "mon = \"closed\" for each"
																	: "days in place of date");
			continue;
		}
		const char *problem;
		do {
			if (reader->period_count++ >= LIMIT_DATES) {
				setting_error(reader, setting, "too many dates; keep to %d", LIMIT_DATES);
				return;
			}
			rule->periods = arena_grow(
				reader->show->arena, rule->periods, rule->period_count, sizeof(*rule->periods));
			problem = take_period(&at, &rule->periods[rule->period_count++]);
		} while (!problem && take_list_mark(&at));
		if (problem || *at) {
			setting_error(
				reader, item_of(setting, i), "\"%s\" %s", text, problem ? problem : not_a_date);
		}
	}
}
