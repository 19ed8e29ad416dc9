/* Describes why a display shows no picture. A wait can last months, so repeats are not logged. */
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

/* Remembers what has been logged. Starts zeroed. */
struct log_filter {
	char last[PROBLEM_TEXT_MAX];
	struct rate_limit rate_limit;
};

/*
 * Whether to log `text` at `now`. A repeat of the last message is refused, and after a burst only
 * one message a minute passes, so that a loose cable cannot fill the disk.
 */
bool log_filter_allows(struct log_filter *log_filter, const char *text, int64_t now);
