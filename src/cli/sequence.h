/*
 * Numbered frames, as dir/%05d.png names them. In a folder that has none yet, each frame appears
 * once it is whole. Otherwise the new frames stay drafts until the last is written, and then
 * replace all of the earlier ones. Every failure is logged.
 */
#pragma once

#include "cli/claims.h"
#include "cli/drafts.h"
#include "cli/encode.h"

/* The number stands between `prefix` bytes of `path` and `suffix`. */
struct frame_pattern {
	const char *path;
	int prefix;
	int digits;
	const char *suffix; /* NULL if the path has no number */
};

/* False is a usage error. */
bool frame_pattern_parse(struct frame_pattern *pattern, const char *path);

struct sequence {
	struct frame_pattern pattern;
	char folder[PATH_MAX];
	int64_t length; /* frames in all */
	int64_t written;
	struct arena *arena;
	int64_t *earlier; /* the numbers of the frames that will be replaced or removed, ascending */
	size_t earlier_count;
	size_t spared_count; /* files that fit the pattern, but may not be frames */
	struct drafts drafts;
};

/* Looks for earlier frames, and changes nothing. Call sequence_finish afterwards. */
void sequence_init(struct sequence *sequence, struct frame_pattern pattern, int64_t length);
/* Whether it leaves every claimed file alone. False is a usage error. */
bool sequence_is_allowed(const struct sequence *sequence, const struct claims *claims);
/* Makes the folder if it is missing, and finds out whether the frames can be written. */
bool sequence_prepare(struct sequence *sequence);
bool sequence_write(struct sequence *sequence, const struct frame *frame);
/* With `keep`, puts the drafts in place. Returns whether they were kept. Safe on all zeroes. */
bool sequence_finish(struct sequence *sequence, bool keep);
