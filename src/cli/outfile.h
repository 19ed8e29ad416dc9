/* Output files with checked writes. The path "-" is standard output. Every failure is logged. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Whatever the letter case. */
bool path_has_extension(const char *path, const char *extension);

/* Whether `path` could be written, found out without changing it. */
bool outfile_probe(const char *path);

FILE *outfile_open(const char *path);

/*
 * Closes the file, and returns whether it is `complete` and every write succeeded. If not, a
 * regular file is removed, so that half a result is never taken for a whole one.
 */
bool outfile_close(FILE *file, const char *path, bool complete);

/*
 * Has `fill` write the file under another name, which then takes its place, so that a reader sees
 * the old contents or the new. A pipe or a device is written directly.
 */
bool outfile_replace(
	const char *path, bool (*fill)(FILE *file, const void *data), const void *data);
