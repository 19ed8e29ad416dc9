/* Converts between dates and day numbers, without the C library's time functions. */
#include "show/calendar.h"

#define EPOCH_YEAR 1970
#define EPOCH_WEEKDAY 3
#define LEAP_YEAR 2028
#define LEAP_YEAR_DAYS 366

const char *const day_names[] = {
	"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", NULL};
const char *const month_names[] = {"january", "february", "march", "april", "may", "june", "july",
	"august", "september", "october", "november", "december", NULL};

/* timegm and gmtime_r would do, but they take a lock, and their first call reads the disk. */
static int leap_years_through(int year) {
	return year / 4 - year / 100 + year / 400;
}

int date_number(struct date date) {
	static const int before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
	int year = date.year ? date.year : LEAP_YEAR;
	int leap_days = leap_years_through(year - (date.month <= 2)) - leap_years_through(EPOCH_YEAR);
	return 365 * (year - EPOCH_YEAR) + leap_days + before[date.month - 1] + date.day - 1;
}

struct date date_from_number(int number) {
	struct date date = {EPOCH_YEAR + number / LEAP_YEAR_DAYS, MONTHS_PER_YEAR, 1};
	while (date_number((struct date){date.year + 1, 1, 1}) <= number) {
		date.year++;
	}
	while (date_number(date) > number) {
		date.month--;
	}
	date.day += number - date_number(date);
	return date;
}

int weekday_of(int number) {
	return (number + EPOCH_WEEKDAY) % DAYS_PER_WEEK;
}

bool period_has(const struct period *period, struct date date) {
	date.year = period->first.year ? date.year : 0;
	int day = date_number(date);
	int first = date_number(period->first), last = date_number(period->last);
	return first <= last ? day >= first && day <= last : day >= first || day <= last;
}

int period_length(const struct period *period) {
	int length = date_number(period->last) - date_number(period->first) + 1;
	return length > 0 ? length : length + LEAP_YEAR_DAYS;
}
