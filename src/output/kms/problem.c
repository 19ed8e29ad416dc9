#include "output/kms/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool problem_set(struct problem *problem, enum problem_kind kind, const char *format, ...) {
	problem->kind = kind;
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(problem->text, sizeof(problem->text), format, arguments);
	va_end(arguments);
	return false;
}

void problem_summarise(const struct problem *problem, char *text, size_t size) {
	snprintf(text, size, "%.*s", (int)strcspn(problem->text, ";"), problem->text);
	/* It quotes the playlist and other programs' names, and must stay one line. */
	for (char *c = text; *c; c++) {
		if ((unsigned char)*c < ' ' || *c == 0x7f) {
			*c = '?';
		}
	}
}

bool log_filter_allows(struct log_filter *log_filter, const char *text, int64_t now) {
	if (strncmp(log_filter->last, text, sizeof(log_filter->last) - 1) == 0 ||
		!rate_limit_take(&log_filter->rate_limit, now)) {
		return false;
	}
	snprintf(log_filter->last, sizeof(log_filter->last), "%s", text);
	return true;
}
