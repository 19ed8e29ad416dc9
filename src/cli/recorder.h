/* Where `render` sends its frames: one PNG, numbered PNGs, or a video. Every failure is logged. */
#pragma once

#include "cli/encode.h"

enum recording {
	RECORD_STILL,
	RECORD_SEQUENCE,
	RECORD_VIDEO,
};

struct recorder {
	enum recording kind;
	const char *path;
	struct frame_rate rate;
	int64_t count; /* frames so far */
	FILE *video;
	/* A sequence's pattern: the number stands between `prefix` bytes of the path and `suffix`. */
	int prefix;
	int digits;
	const char *suffix;
};

/* Touches no file. False is a usage error. */
bool recorder_init(struct recorder *recorder, const char *path, struct frame_rate rate);

/* Finds out whether the output can be written, and makes a sequence's folder if it is missing. */
bool recorder_prepare(const struct recorder *recorder);

bool recorder_write(struct recorder *recorder, const struct frame *frame);

/* Returns whether the output is `complete` and safely written. */
bool recorder_finish(struct recorder *recorder, bool complete);
