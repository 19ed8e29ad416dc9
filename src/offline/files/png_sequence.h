/*
 * Writes numbered PNG frames, named by a pattern such as dir/%05d.png. If the folder has no such
 * frames yet, each frame appears as soon as it is complete. Otherwise the new frames stay in a
 * temporary folder until the last is written, and then replace all the earlier ones. Every failure
 * is logged.
 */
#pragma once

#include "offline/files/encode.h"
#include "offline/files/overwrite_guard.h"
#include "offline/files/temp_dir.h"

/* A frame's path is the first `prefix` bytes of `path`, then its number, then `suffix`. */
struct frame_pattern {
	const char *path;
	int prefix;
	int digits;
	const char *suffix; /* NULL if the path has no number */
};

/* False is a usage error. */
bool frame_pattern_parse(struct frame_pattern *pattern, const char *path);

struct png_sequence {
	struct frame_pattern pattern;
	char folder[PATH_MAX];
	int64_t length; /* frames in all */
	int64_t written;
	struct arena *arena;
	int64_t *earlier; /* the numbers of the frames that will be replaced or removed, ascending */
	size_t earlier_count;
	size_t unrelated_count; /* files that fit the pattern, but may not be frames */
	struct temp_dir temp_dir;
};

/* Looks for earlier frames, and changes nothing. Call png_sequence_finish afterwards. */
void png_sequence_init(struct png_sequence *sequence, struct frame_pattern pattern, int64_t length);
/* Whether the frames would overwrite none of the guarded files. False is a usage error. */
bool png_sequence_is_allowed(
	const struct png_sequence *sequence, const struct overwrite_guard *guard);
/* Makes the folder if it is missing, and finds out whether the frames can be written. */
bool png_sequence_prepare(struct png_sequence *sequence);
bool png_sequence_write(struct png_sequence *sequence, const struct frame *frame);
/* With `keep`, puts the new frames in place. Returns whether they were kept. */
bool png_sequence_finish(struct png_sequence *sequence, bool keep);
