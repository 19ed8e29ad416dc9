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

bool news_is_fresh(struct news *news, const char *text, int64_t now) {
	if (strncmp(news->last, text, sizeof(news->last) - 1) == 0 ||
		!rate_limit_take(&news->rate_limit, now)) {
		return false;
	}
	snprintf(news->last, sizeof(news->last), "%s", text);
	return true;
}
