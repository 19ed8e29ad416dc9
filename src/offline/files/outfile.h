/*
 * An output file that is replaced atomically: it is written under a temporary name and then
 * renamed. A pipe, a device and "-" (standard output) are written directly. For a symbolic link,
 * the file that it points to is replaced. Every failure is logged.
 */
#pragma once

#include "offline/files/encode.h"
#include "offline/files/temp_dir.h"

/* It is all zeros until it is opened, and must not be moved until it is finished. */
struct outfile {
	const char *path;
	FILE *stream; /* NULL unless it is open */
	char destination[PATH_MAX]; /* "" if it is written directly */
	struct temp_dir temp_dir;
};

/* Letter case is ignored. */
bool path_has_extension(const char *path, const char *extension);
/* Whether `path` is "-", or something that exists and is not a regular file, such as a pipe. */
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
 * With `keep`, renames the closed file to its final name. Otherwise discards it. Returns whether it
 * was kept. This is safe on a struct of zeros.
 */
bool outfile_finish(struct outfile *outfile, bool keep);

/* Opens, writes, closes and finishes a PNG in one call. */
bool outfile_save_png(const char *path, const struct frame *frame);

/* Closes any stream that was opened for `path`. Returns whether every write reached the disk. */
bool outfile_close_stream(FILE *stream, const char *path);
