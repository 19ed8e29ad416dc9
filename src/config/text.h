/* Opens a file without waiting long for it, and reads it as UTF-8 text with \n line ends. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "config/report.h"

struct text_file {
	const char *path, *text;
	dev_t device;
	ino_t inode;
};

/* Opens a regular file, and never waits as opening a pipe would. Sets `problem` if it cannot. */
FILE *text_open_regular(const char *path, const char **problem);

/* The second half of a message about a file that will not open: a likely cause, or `otherwise`. */
const char *text_advice(struct arena *arena, const char *path, const char *otherwise);

/*
 * Reads an open file into the report's arena, and subtracts its size from `budget`. If the file is
 * not text or exceeds the budget, this reports why, and the result's `text` is NULL.
 */
struct text_file text_read(struct report *report, FILE *file, const char *path, size_t *budget);

/* Opens `path` and calls text_read. The file may be a pipe or a device, unless `files_only`. */
struct text_file text_load(
	struct report *report, const char *path, bool files_only, size_t *budget);
