/* Parses dates and ranges of dates, and refuses those that could be read in two ways. */
#include "show/values/dates.h"

#include <string.h>

#include "config/characters.h"
#include "config/value.h"
#include "show/load_state.h"
#include "show/values/times.h"
#include "show/values/words.h"

#define FIRST_YEAR 2000
#define DATE_EXAMPLE "\"2026-12-24\", \"Dec 24\" for every year, or \"Dec 24 to Jan 2\""

static const char not_a_date[] = "is not a date; write " DATE_EXAMPLE;

static bool take_day_of_month(const char **at, int *day) {
	int digits = take_number(at, day);
	if (!take_word(at, "st") && !take_word(at, "nd") && !take_word(at, "rd")) {
		take_word(at, "th");
	}
	return digits == 1 || digits == 2;
}

static void take_year(const char **at, const char *mark, int *year) {
	const char *after = *at;
	take_word(&after, mark);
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
	take_word(&after, ".");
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
	if (!digits || !strspn(mark, "-./") || !take_word(at, mark) || !take_number(at, &second)) {
		return not_a_date;
	}
	if (digits == 4) {
		*date = (struct date){first, second, 0};
		return first && take_word(at, mark) && take_number(at, &date->day) ? NULL : not_a_date;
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

static bool is_closed_list(const config_setting_t *setting) {
	return strcmp(config_setting_name(setting), "closed") == 0;
}

void dates_read(struct reader *reader, const config_setting_t *setting, void *field) {
	struct time_rule *rule = field;
	if (setting && setting_item_count(setting) == 0 && !is_closed_list(setting)) {
		setting_error(reader, setting, "no date is named; write date = \"Dec 24\"");
	}
	for (unsigned i = 0; i < setting_item_count(setting); i++) {
		const char *text = value_word(reader, setting_item(setting, i), DATE_EXAMPLE);
		if (!text) {
			continue;
		}
		const char *at = value_lower(reader, text);
		if (days_parse(at)) {
			setting_error(reader, setting_item(setting, i),
				"\"%s\" names days of the week; write %s", text,
				is_closed_list(setting) ? "mon = \"closed\" for each" : "days in place of date");
			continue;
		}
		const char *problem;
		do {
			if (load_state(reader)->date_count++ >= LIMIT_DATES) {
				setting_error(reader, setting, "too many dates; keep to %d", LIMIT_DATES);
				return;
			}
			rule->periods = arena_grow(
				reader->arena, rule->periods, rule->period_count, sizeof(*rule->periods));
			problem = take_period(&at, &rule->periods[rule->period_count++]);
		} while (!problem && take_list_mark(&at));
		if (problem || *at) {
			setting_error(reader, setting_item(setting, i), "\"%s\" %s", text,
				problem ? problem : not_a_date);
		}
	}
}

static void print_date(FILE *file, struct date date) {
	const char *month = month_names[date.month - 1];
	if (date.year) {
		fprintf(file, "%d-%02d-%02d", date.year, date.month, date.day);
	} else {
		fprintf(file, "%c%.2s %d", toupper((unsigned char)month[0]), month + 1, date.day);
	}
}

static void print_period(struct printer *printer, const struct period *period) {
	FILE *file = printer_begin(printer);
	fputc('"', file);
	print_date(file, period->first);
	if (period_length(period) > 1) {
		fputs(" to ", file);
		print_date(file, period->last);
	}
	fputc('"', file);
}

void dates_print(struct printer *printer, const void *field) {
	const struct time_rule *rule = field;
	if (rule->period_count == 1) {
		print_period(printer, rule->periods);
		return;
	}
	struct printer array = printer_open_if_used(printer, PRINT_ARRAY);
	for (size_t i = 0; i < rule->period_count; i++) {
		print_period(&array, &rule->periods[i]);
	}
	printer_close(&array);
}
