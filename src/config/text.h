/* Opens and reads the files of a playlist, and never waits long for one. */
#pragma once

#include <stdio.h>

#include "config/report.h"

/* Opens a regular file, and never waits as opening a pipe would. Sets `problem` if it cannot. */
FILE *text_open_regular(const char *path, const char **problem);

/* The same for the playlist itself, which may be a pipe unless `files_only`. Reports why not. */
FILE *text_open_playlist(struct report *report, const char *path, bool files_only);

/* The second half of a message about a file that will not open: a likely cause, or `otherwise`. */
const char *text_advice(struct arena *arena, const char *path, const char *otherwise);

/*
 * For a file that will not open. One with an accent in its path may arrive under another spelling,
 * so this lists the nearest folder that exists among the files to watch.
 */
void text_watch_missing(struct report *report, const char *path);

/*
 * `path` as seen from the folder of `naming_file`, or from the working directory if that is NULL.
 * Its accents are composed as they are on disk.
 */
const char *text_resolve_path(struct arena *arena, const char *naming_file, const char *path);

/*
 * Reads `file` as UTF-8 with \n line ends, and takes its size from
 * `budget`. Reports against `path` and returns NULL if it is not text or does not fit.
 */
const char *text_read(struct report *report, FILE *file, const char *path, size_t *budget);
