/* Bytes as editors save them -> UTF-8 with \n line ends. */
#pragma once

#include "config/report.h"

/* The data is followed by a NUL, but may hold others. */
struct bytes {
	char *data;
	size_t size;
};

/*
 * Takes UTF-8, UTF-16, UTF-32, Windows-1252 or Mac OS Roman. Reports against `path` and returns
 * NULL if it is not text.
 */
const char *encoding_to_text(struct report *report, const char *path, struct bytes bytes);
