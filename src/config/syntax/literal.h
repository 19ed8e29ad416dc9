/* Finds the end and the contents of one string or one unquoted word. It keeps no state. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "config/limits.h"

struct literal {
	char text[LIMIT_STRING + 4]; /* without quotes or escapes, and with no NUL at its end */
	size_t size;
	const char *end; /* the first character after the literal */
	bool too_long;
	/* The rest describe a string. */
	bool closed;
	bool curled; /* it opens with a straight quote and closes with a curly one */
	int line_ends;
};

/*
 * `at` points to a quote of any kind. If `strict`, a string that opens with " is read as libconfig
 * would read it: only " closes it, and it may run over several lines.
 */
void literal_scan_string(const char *at, bool strict, struct literal *literal);

/* `is_value` says that the word follows an equals sign. */
void literal_scan_word(const char *at, bool is_value, struct literal *literal);

/* The length of the integer in 0b, 0o, 0q or 0x notation with which `text` starts, or 0. */
size_t literal_based_integer(const char *text, double *value);
