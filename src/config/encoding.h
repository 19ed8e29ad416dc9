/* Converts a file's bytes to UTF-8: uchardet names their encoding, and iconv converts them. */
#pragma once

#include "config/report.h"

/* The data is followed by a NUL, but may hold other NULs. */
struct bytes {
	char *data;
	size_t size;
};

/*
 * Replaces `bytes` with their UTF-8, in the report's arena. A byte that its code page lacks is left
 * as it is. Reports against `path` and returns false if UTF-16 or UTF-32 is damaged.
 */
bool encoding_to_utf8(struct report *report, const char *path, struct bytes *bytes);
