/* Opening hours and the schedule: how they are written, and what they say of each minute. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "schedule/hours.h"
#include "show/load.h"

#define PLAYS "playlist = ( \"mycelium\" );"
#define HOURS(settings) PLAYS "hours = { " settings " };"
#define SCHEDULE(settings) PLAYS "schedule = ( { " settings " } );"
#define CENTRAL_EUROPE "CET-1CEST,M3.5.0,M10.5.0/3"
#define YEAR 2028 /* it has a leap day */
#define YEAR_MINUTES (366 * 1440)
#define RANDOM_CALENDARS 60

static struct tm at(const char *text) {
	struct tm local = {0};
	assert_non_null(strptime(text, "%Y-%m-%d %H:%M", &local));
	return local;
}

static bool open_at(const struct show *show, const char *text) {
	struct tm local = at(text);
	return show_is_open(show, &local);
}

static const char gallery[] =
	"hours = {\n"
	"  mon = \"closed\"; daily = \"10:00-13:00, 14:00-18:00\"; sat = \"11:00-04:00\";\n"
	"  closed = [\"Dec 24 to Jan 2\", \"2028-08-01 to 2028-08-20\"];\n"
	"  exceptions = ( { date = \"Dec 31\"; hours = \"20:00-01:30\"; },\n"
	"    { date = \"2028-08-14\"; hours = \"all day\"; }, { date = \"Feb 29\"; hours = closed; },\n"
	"    { date = \"Jun 1 to Aug 31\"; days = \"thu-fri\"; hours = \"09:00-22:00\"; } );\n"
	"};\n" PLAYS "schedule = (\n"
	"  { days = \"sat\"; hours = \"22:00-05:00\"; playlist = ( \"voronoi\" ); },\n"
	"  { hours = \"17:00-24:00\"; playlist = ( \"dusk\" ); },\n"
	"  { date = \"Oct 31\"; playlist = ( \"shoal\" ); } );";

/* The oracle: the C library turns each day's hours into real time, and they are painted there. */
static time_t year_start;
static char is_open[YEAR_MINUTES], plays[YEAR_MINUTES];

static time_t real_time(struct tm day, int minute) {
	day.tm_hour = minute / 60;
	day.tm_min = minute % 60;
	day.tm_isdst = -1;
	return mktime(&day);
}

static void paint(char *minutes, struct tm day, int from, int to, char value) {
	long end = (real_time(day, to) - year_start) / 60;
	for (long i = (real_time(day, from) - year_start) / 60; i < end; i++) {
		if (i >= 0 && i < YEAR_MINUTES && !minutes[i]) {
			minutes[i] = value;
		}
	}
}

static struct tm day_of_year(int index) {
	struct tm day = {.tm_year = YEAR - 1900, .tm_mday = index + 1, .tm_hour = 12};
	timegm(&day);
	return day;
}

static void start_year(const char *zone) {
	setenv("TZ", zone, 1);
	tzset();
	year_start = real_time(day_of_year(0), 0);
	memset(is_open, 0, sizeof(is_open));
	memset(plays, 0, sizeof(plays));
}

static void paint_gallery(struct tm day) {
	int date = (day.tm_mon + 1) * 100 + day.tm_mday;
	if (date == 1231) {
		paint(is_open, day, 20 * 60, 25 * 60 + 30, 1);
	} else if (date == 814) {
		paint(is_open, day, 0, 24 * 60, 1);
	} else if (date >= 1224 || date <= 102 || date == 229 || (date >= 801 && date <= 820) ||
		day.tm_wday == 1) {
		/* closed */
	} else if (date >= 601 && date <= 831 && (day.tm_wday == 4 || day.tm_wday == 5)) {
		paint(is_open, day, 9 * 60, 22 * 60, 1);
	} else if (day.tm_wday == 6) {
		paint(is_open, day, 11 * 60, 28 * 60, 1);
	} else {
		paint(is_open, day, 10 * 60, 13 * 60, 1);
		paint(is_open, day, 14 * 60, 18 * 60, 1);
	}
	if (day.tm_wday == 6) {
		paint(plays, day, 22 * 60, 29 * 60, 'v');
	}
	paint(plays, day, 17 * 60, 24 * 60, 'd');
	if (date == 1031) {
		paint(plays, day, 0, 24 * 60, 's');
	}
}

static struct tm local_time(int minute) {
	time_t now = year_start + 60 * (time_t)minute;
	struct tm local;
	localtime_r(&now, &local);
	return local;
}

static int open_minutes_from(const char *text) {
	struct tm start = at(text);
	const char *first = is_open + (real_time(start, start.tm_hour * 60) - year_start) / 60;
	return (int)strlen(first);
}

TEST(every_minute_of_a_year_with_daylight_saving) {
	start_year(CENTRAL_EUROPE);
	for (int day = -1; day < 366; day++) {
		paint_gallery(day_of_year(day));
	}
	assert_int_equal(open_minutes_from("2028-03-25 11:00"), 16 * 60);
	assert_int_equal(open_minutes_from("2028-10-28 11:00"), 18 * 60);

	const struct show *show = load(gallery);
	int next_opening = 0;
	for (int i = YEAR_MINUTES; i-- > 0;) {
		struct tm local = local_time(i);
		char playing = show_at(show, &local)->entries[0].preset->name[0];
		if (show_is_open(show, &local) != is_open[i] || playing != (plays[i] ? plays[i] : 'm')) {
			fail_msg("day %d, %02d:%02d", local.tm_yday, local.tm_hour, local.tm_min);
		}
		if (is_open[i]) {
			next_opening = i;
		} else if (next_opening - i == 1 || i % 61 == 0) {
			struct tm opening = local_time(next_opening);
			char text[64], expected[64];
			strftime(expected, sizeof(expected),
				opening.tm_yday - local.tm_yday < DAYS_PER_WEEK ? "opens %a %R" : "opens %F %R",
				&opening);
			show_describe_opening(show, &local, text, sizeof(text));
			assert_string_equal(text, expected);
		}
	}
}

static int pick(uint64_t *seed, int count) {
	*seed = random_bits(*seed, 0);
	return (int)(*seed % (uint64_t)count);
}

static struct time_span write_random_span(FILE *file, uint64_t *seed) {
	int from = 15 * pick(seed, 96), to = from + 15 * (1 + pick(seed, 96));
	if (pick(seed, 4) == 0) {
		fputs("\"closed\";", file);
		return (struct time_span){0};
	}
	fprintf(file, "\"%02d:%02d-%02d:%02d%s\";", from / 60, from % 60, to / 60 % 24, to % 60,
		to > 30 * 60 ? " next day" : "");
	return (struct time_span){from, to};
}

/* Exceptions are made from the longest to the shortest, so each is painted over those before. */
static char *random_calendar(uint64_t seed) {
	char *text;
	size_t size;
	FILE *file = open_memstream(&text, &size);
	fputs(PLAYS "hours = { daily = \"00:00-00:01\";", file);
	struct time_span week[7], days[1 + 366];
	for (int i = 0; i < 7; i++) {
		fprintf(file, "%.3s = ", &"sunmontuewedthufrisat"[3 * i]);
		week[i] = write_random_span(file, &seed);
	}
	for (int i = -1; i < 366; i++) {
		days[i + 1] = week[day_of_year(i).tm_wday];
	}
	fputs("exceptions = (", file);
	for (int length = 100; length > 0; length -= 1 + pick(&seed, 20)) {
		int first = 1 + pick(&seed, 365 - length);
		const char *format = pick(&seed, 2) ? "%Y-%m-%d" : "%d %B";
		char ends[2][32];
		for (int i = 0; i < 2; i++) {
			struct tm day = day_of_year(first + i * (length - 1));
			strftime(ends[i], sizeof(ends[i]), format, &day);
		}
		fprintf(file, "{ date = \"%s to %s\"; hours = ", ends[0], ends[1]);
		struct time_span span = write_random_span(file, &seed);
		fputs("},", file);
		for (int i = first; i < first + length; i++) {
			days[i + 1] = span;
		}
	}
	fputs("); };", file);
	fclose(file);
	for (int i = -1; i < 366; i++) {
		paint(is_open, day_of_year(i), days[i + 1].from, days[i + 1].to, 1);
	}
	return text;
}

TEST(random_hours_hold_after_printing_and_loading_again) {
	for (uint64_t seed = 0; seed < RANDOM_CALENDARS; seed++) {
		start_year("UTC0");
		char *text = random_calendar(seed);
		char *canonical = printed(load(text));
		const struct show *show = load(canonical);
		for (int i = 14 * (int)(seed % 2); i < YEAR_MINUTES; i += 45) {
			struct tm local = local_time(i);
			if (show_is_open(show, &local) != is_open[i]) {
				fail_msg("%s\nday %d, %d:%02d", text, local.tm_yday, local.tm_hour, local.tm_min);
			}
		}
		free(canonical);
		free(text);
	}
}

TEST(the_show_plays_when_the_date_cannot_be_right) {
	assert_true(open_at(load(PLAYS), "2027-01-04 03:00"));
	const struct show *show = load(gallery);
	assert_false(open_at(show, "2026-01-05 19:00"));
	static const char *const unlikely[] = {
		"1970-01-01 00:00", "2025-12-29 19:00", "9999-01-04 19:00"};
	for (size_t i = 0; i < COUNT_OF(unlikely); i++) {
		struct tm local = at(unlikely[i]);
		assert_true(show_is_open(show, &local));
		assert_ptr_equal(show_at(show, &local), show);
		char text[64];
		show_describe_opening(show, &local, text, sizeof(text));
		assert_string_equal(text, "no opening is planned");
	}
}

TEST(the_next_opening_is_put_in_words) {
	static const char *const cases[][3] = {
		{gallery, "2027-01-11 12:00", "opens Tue 10:00"},
		{gallery, "2027-01-12 13:00", "opens Tue 14:00"},
		{gallery, "2028-08-01 12:00", "opens 2028-08-14 00:00"},
		{PLAYS "hours = closed", "2027-01-11 12:00", "no opening is planned"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct tm local = at(cases[i][1]);
		char text[64];
		show_describe_opening(load(cases[i][0]), &local, text, sizeof(text));
		assert_string_equal(text, cases[i][2]);
	}
	assert_reported("warning: these hours never open");
}

TEST(ways_of_writing_are_printed_in_one) {
	static const char *const cases[][2] = {
		{PLAYS "hours = \"10-18\";", "sun = \"10:00-18:00\";"},
		{PLAYS "hours = [\"14:00-18:00\", 9:30-12:00];", "mon = \"09:30-12:00, 14:00-18:00\";"},
		{HOURS("Tuesday = \"10 AM – 6.30 p.m.\""), "tue = \"10:00-18:30\";\n  wed = \"closed\""},
		{HOURS("thurs = 10:00 to 18:00"), "thu = \"10:00-18:00\";"},
		{HOURS("fri-mon = \"noon\u00a0-\u00a0midnight\""), "mon = \"12:00-24:00\";"},
		{HOURS("weekdays = \"12am-12pm and 1800-0200\""), "fri = \"00:00-12:00, 18:00-02:00\";"},
		{HOURS("sat = \"9h-12h30\""), "sat = \"09:00-12:30\";"},
		{HOURS("sat = \"22:00-2:00\""), "sat = \"22:00-02:00\";"},
		{HOURS("sat = \"06:00-06:00\""), "sat = \"06:00-06:00\";"},
		{HOURS("sun = \"1-2\"; weekends = \"3-4\""), "\"03:00-04:00\";\n  sun = \"01:00-02:00\""},
		{HOURS("mon = CLOSED"), "mon = \"closed\";\n  tue = \"00:00-24:00\";"},
		{HOURS("closed = \"25th December\""),
			"\"00:00-24:00\";\n  exceptions = (\n    { date = "
			"\"Dec 25\"; hours = \"closed\"; }"},
		{HOURS("closed = \"Sept. 1, 2027\""), "\"2027-09-01\""},
		{HOURS("closed = \"24.12.2027 – 12/26/2027\""), "\"2027-12-24 to 2027-12-26\""},
		{HOURS("closed = \"2027/1/5..2027/1/6\""), "\"2027-01-05 to 2027-01-06\""},
		{HOURS("closed = \"12-24 - 01-01\""), "\"Dec 24 to Jan 1\""},
		{HOURS("closed = \"24 Dec-2 Jan, May 1\""), "\"Dec 24 to Jan 2\"; hours = \"closed\"; },"},
		{SCHEDULE("days = [Sun, \"mon-tue\"]; date = [\"May 1\", \"May 3\"];" PLAYS),
			"date = [\"May 1\", \"May 3\"]; days = \"mon, tue, sun\"; hours = \"00:00-24:00\";"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		char *text = printed(load(cases[i][0]));
		if (!strstr(text, cases[i][1])) {
			fail_msg("%s\ngave:\n%s", cases[i][0], strstr(text, "playlist"));
		}
		char *again = printed(load(text));
		assert_string_equal(again, text);
		free(again);
		free(text);
	}
}

TEST(what_is_wrong_or_has_two_meanings_is_refused) {
	static const struct refusal refusals[] = {
		{HOURS("mon = \"9-5\""), "could mean the morning or the evening"},
		{HOURS("mon = \"10:00-6:00\""), "could mean the morning or the evening"},
		{HOURS("mon = \"10:00-10:00\""), "could mean the morning or the evening"},
		{HOURS("mon = \"18:00-12:00\""), "could mean the morning or the evening"},
		{HOURS("mon = \"1-5pm\""), "could mean the morning or the evening"},
		{HOURS("mon = \"10:00\""), "\"10:00\" is not a span of time"},
		{HOURS("mon = \"\""), "is not a span of time"},
		{HOURS("mon = \"10:60-12:00\""), "is not a span of time"},
		{HOURS("mon = \"10:00-25:00\""), "is not a span of time"},
		{HOURS("mon = \"10:00-18:00 CET\""), "has more after its last time"},
		{HOURS("mon = { from = 10 }"), "mon must be a single value"},
		{HOURS("wendesday = \"10-18\""), "did you mean \"wednesday\"?"},
		{HOURS("holidays = \"Dec 25\""), "unknown key \"holidays\" in hours"},
		{HOURS("mon-tue = \"10-18\"; tue-wed = \"10-19\""), "both set tuesday"},
		{HOURS("closed = \"01/05/2027\""), "could have the day or the month first"},
		{HOURS("closed = \"05-01\""), "could have the day or the month first"},
		{HOURS("closed = \"2027-02-29\""), "is not in the calendar"},
		{HOURS("closed = \"2027-13-01\""), "is not in the calendar"},
		{HOURS("closed = \"Apr 0\""), "is not in the calendar"},
		{HOURS("closed = \"Easter\""), "\"Easter\" is not a date"},
		{HOURS("closed = \"mon\""), "names days of the week; write mon = \"closed\""},
		{HOURS("closed = \"2027-12-24 to 2027-01-02\""), "ends before it starts"},
		{HOURS("closed = \"Dec 24 to Jan 2 2027\""), "has a year at one end only"},
		{HOURS("exceptions = ( { date = \"Dec 25\" } )"), "needs a date and hours"},
		{SCHEDULE(PLAYS), "needs a playlist, and hours, days or a date"},
		{SCHEDULE("days = sat"), "needs a playlist, and hours, days or a date"},
		{SCHEDULE("days = \"sat, son\";" PLAYS), "is not a day of the week"},
		{SCHEDULE("hours = closed;" PLAYS), "has no hours to play in"},
		{SCHEDULE("days = sat; playlist = (dusc)"), "did you mean \"dusk\"?"},
		{"schedule = ( { days = sat;" PLAYS "} )", "for the times that schedule leaves out"},
	};
	assert_refusals(refusals, COUNT_OF(refusals));
}

static const char two_playlists[] =
	"display = { rotate = 90; }; playback = { duration = 50; fade = 5; order = shuffle; };" PLAYS
	"hours = \"10:00-23:00\"; schedule = ( { hours = \"18:00-24:00\";"
	"  playback = { duration = 20; order = sequential; }; playlist = ( dusk, mycelium, dusk ); } "
	");";

TEST(a_scheduled_playlist_is_a_whole_show) {
	static const char *const settings[] = {"exposure=0.25"};
	const struct show *show =
		load_with(two_playlists, (struct show_request){.settings = settings, .setting_count = 1});
	struct tm day = at("2027-01-04 17:59"), night = at("2027-01-04 18:00");
	assert_ptr_equal(show_at(show, &day), show);
	const struct show *late = show_at(show, &night);
	assert_true(show->shuffle && show->preset_count == 1 && show->all_preset_count == 2);
	assert_true(!late->shuffle && late->entry_count == 3 && late->preset_count == 2);
	assert_true(late->entries[0].duration == seconds_to_ns(20) &&
		late->entries[0].fade == seconds_to_ns(5));
	assert_int_equal(late->display.rotate, 90);
	assert_exactly(value_of(late->presets[0], "exposure"), 0.25);
	assert_ptr_equal(late->presets[1], show->presets[0]);
}

TEST(one_preset_replaces_the_schedule_but_not_the_hours) {
	const struct show *show = load_with(two_playlists, (struct show_request){.preset = "shoal"});
	struct tm night = at("2027-01-04 18:00");
	assert_ptr_equal(show_at(show, &night), show);
	assert_int_equal(show->all_preset_count, 1);
	assert_false(open_at(show, "2027-01-04 23:00"));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_minute_of_a_year_with_daylight_saving),
		cmocka_unit_test(random_hours_hold_after_printing_and_loading_again),
		cmocka_unit_test(the_show_plays_when_the_date_cannot_be_right),
		cmocka_unit_test(the_next_opening_is_put_in_words),
		cmocka_unit_test(ways_of_writing_are_printed_in_one),
		cmocka_unit_test(what_is_wrong_or_has_two_meanings_is_refused),
		cmocka_unit_test(a_scheduled_playlist_is_a_whole_show),
		cmocka_unit_test(one_preset_replaces_the_schedule_but_not_the_hours),
	};
	return RUN_TESTS(tests);
}
