/* Times, days and dates in the canonical form, which when.c reads back. */
#include <ctype.h>

#include "show/printer.h"

static void print_spans(FILE *file, struct spans spans) {
	fputs(spans.count ? "\"" : "\"closed", file);
	for (size_t i = 0; i < spans.count; i++) {
		struct span span = spans.items[i];
		int to = span.to > MINUTES_PER_DAY ? span.to - MINUTES_PER_DAY : span.to;
		/* From 10:00 on, no leading zero shows that the morning is meant. */
		bool late_morning = span.to >= MINUTES_PER_DAY + 10 * 60;
		fprintf(file, "%s%02d:%02d-%02d:%02d%s", i ? ", " : "", span.from / 60, span.from % 60,
			to / 60, to % 60, late_morning ? " next day" : "");
	}
	fputs("\";", file);
}

static void print_date(FILE *file, struct date date) {
	const char *month = month_names[date.month - 1];
	if (date.year) {
		fprintf(file, "%d-%02d-%02d", date.year, date.month, date.day);
	} else {
		fprintf(file, "%c%.2s %d", toupper((unsigned char)month[0]), month + 1, date.day);
	}
}

void print_rule(FILE *file, const struct time_rule *rule) {
	bool several = rule->period_count > 1;
	for (size_t i = 0; i < rule->period_count; i++) {
		fputs(i ? ", \"" : several ? "date = [\"" : "date = \"", file);
		print_date(file, rule->periods[i].first);
		if (period_length(&rule->periods[i]) > 1) {
			fputs(" to ", file);
			print_date(file, rule->periods[i].last);
		}
		fputs(i + 1 < rule->period_count ? "\"" : several ? "\"]; " : "\"; ", file);
	}
	if (rule->days != EVERY_DAY) {
		const char *before = "days = \"";
		for (int day = 0; day < DAYS_PER_WEEK; day++) {
			if (rule->days >> day & 1) {
				fprintf(file, "%s%.3s", before, day_names[day]);
				before = ", ";
			}
		}
		fputs("\"; ", file);
	}
	fputs("hours = ", file);
	print_spans(file, rule->spans);
}

void print_hours(FILE *file, const struct hours *hours) {
	fputs("hours = {\n", file);
	for (int day = 0; day < DAYS_PER_WEEK; day++) {
		fprintf(file, "  %.3s = ", day_names[day]);
		print_spans(file, hours->week[day]);
		fputc('\n', file);
	}
	for (size_t i = 0; i < hours->exception_count; i++) {
		fputs(i ? "    { " : "  exceptions = (\n    { ", file);
		print_rule(file, &hours->exceptions[i]);
		fputs(i + 1 < hours->exception_count ? " },\n" : " }\n  );\n", file);
	}
	fputs("};\n", file);
}
