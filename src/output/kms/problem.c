#include "output/kms/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"

#define NEWS_BURST 40
#define NEWS_INTERVAL (60 * NS_PER_SECOND)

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
	if (strncmp(news->last, text, sizeof(news->last) - 1) == 0) {
		return false;
	}
	int64_t spent_until = (news->spent_until > now ? news->spent_until : now) + NEWS_INTERVAL;
	if (spent_until - now > NEWS_BURST * NEWS_INTERVAL) {
		return false;
	}
	news->spent_until = spent_until;
	snprintf(news->last, sizeof(news->last), "%s", text);
	return true;
}
