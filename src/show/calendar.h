/* The days, dates and times of day that opening hours and a schedule are made of. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define MINUTES_PER_DAY 1440
#define DAYS_PER_WEEK 7
#define MONTHS_PER_YEAR 12
#define EVERY_DAY 0x7fu /* a set of days has bit 0 for Monday */

/* Both ends are minutes since midnight. `to` is exclusive, and may lie in the next day. */
struct time_span {
	int from, to;
};

/* The spans are sorted by their starts. */
struct time_spans {
	struct time_span *items;
	size_t count;
};

struct date {
	int year; /* 0 for every year */
	int month, day; /* from 1 */
};

/* Both ends are inclusive. A period without years may run over New Year. */
struct period {
	struct date first, last;
};

/* Some hours on some days. */
struct time_rule {
	unsigned days;
	struct period *periods; /* none means any date */
	size_t period_count;
	struct time_spans spans;
};

struct hours {
	struct time_spans week[DAYS_PER_WEEK];
	struct time_rule *exceptions; /* each has one period */
	size_t exception_count;
};

/* The names are in lower case, starting at Monday and January. Each list ends with NULL. */
extern const char *const day_names[];
extern const char *const month_names[];

/* Days since 1970-01-01. A date without a year is counted as in a leap year. */
int date_number(struct date date);
struct date date_from_number(int number);
/* Takes a day number, and returns 0 for Monday. */
int weekday_of(int number);

bool period_has(const struct period *period, struct date date);
int period_length(const struct period *period);
