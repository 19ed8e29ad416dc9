/* Why there is no picture. A wait can last for months, so it is described often and logged once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/rate_limit.h"

#define PROBLEM_TEXT_MAX 1536

enum problem_kind {
	PROBLEM_UNPLUGGED, /* the connector is there, with nothing on it */
	PROBLEM_MISSING, /* the card, connector or mode is not there, or is forbidden */
	PROBLEM_BUSY, /* another program is master */
	PROBLEM_BROKEN, /* waiting will not help */
};

struct problem {
	enum problem_kind kind;
	char text[PROBLEM_TEXT_MAX]; /* "what is wrong; what to do" */
};

/* Returns false, for the caller to return. */
bool problem_set(struct problem *problem, enum problem_kind kind, const char *format, ...)
	__attribute__((format(printf, 3, 4)));

/* Writes what is wrong, without the advice. */
void problem_summarise(const struct problem *problem, char *text, size_t size);

/* What has been logged. Starts zeroed. */
struct news {
	char last[PROBLEM_TEXT_MAX];
	struct rate_limit rate_limit;
};

/*
 * Whether to log `text` at `now`: not if it was the last, and after a burst only once a minute, so
 * that a loose cable cannot fill the disk.
 */
bool news_is_fresh(struct news *news, const char *text, int64_t now);
