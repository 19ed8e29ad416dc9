/*
 * An output file. It is written as a draft, which takes the final name in one step, so a reader
 * sees the old contents or the new. A pipe, a device and "-", which is standard output, are written
 * directly. A link stays, and the file that it points to is replaced. Every failure is logged.
 */
#pragma once

#include "cli/drafts.h"

/* All zeroes until it is opened. It must not be moved until it is finished. */
struct outfile {
	const char *path;
	FILE *stream; /* NULL unless it is open */
	char destination[PATH_MAX]; /* "" if it is written directly */
	struct drafts drafts;
};

/* Whatever the letter case. */
bool path_has_extension(const char *path, const char *extension);
/* Whether `path` is "-", a pipe, a device or anything else that is there but is not a file. */
bool path_is_stream(const char *path);
/* The absolute name that writing to `path` would make or replace. Sets errno on failure. */
bool path_destination(const char *path, char destination[PATH_MAX]);

/* Logs errno as the reason that `path` cannot be written. */
void outfile_log_failure(const char *path);
/* Whether `path` could be written, found out without changing it. */
bool outfile_probe(const char *path);

bool outfile_open(struct outfile *outfile, const char *path);
/* Returns whether every write succeeded. The final name is not touched yet. */
bool outfile_close(struct outfile *outfile);
/*
 * With `keep`, gives a closed draft its final name; otherwise discards it. Returns whether it was
 * kept. Safe on all zeroes.
 */
bool outfile_finish(struct outfile *outfile, bool keep);

/* All three steps, with `fill` to write the contents. */
bool outfile_replace(
	const char *path, bool (*fill)(FILE *file, const void *data), const void *data);

/* Closes any stream that was opened for `path`. Returns whether every write reached the disk. */
bool outfile_close_stream(FILE *stream, const char *path);
