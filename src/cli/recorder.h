/* Where `render` sends its frames: one PNG, numbered PNGs, or a video. Every failure is logged. */
#pragma once

#include "cli/outfile.h"
#include "cli/sequence.h"

enum recording {
	RECORD_STILL,
	RECORD_SEQUENCE,
	RECORD_VIDEO,
};

struct recorder {
	enum recording kind;
	const char *path;
	struct frame_rate rate;
	struct outfile file; /* of a still or a video */
	struct sequence sequence;
};

/* For a film of `length` frames. Changes no file. False is a usage error. */
bool recorder_init(
	struct recorder *recorder, const char *path, struct frame_rate rate, int64_t length);

/* Whether it leaves every claimed file alone. False is a usage error. */
bool recorder_is_allowed(const struct recorder *recorder, const struct claims *claims);

/* Finds out whether the output can be written, and makes a sequence's folder if it is missing. */
bool recorder_prepare(struct recorder *recorder);

bool recorder_write(struct recorder *recorder, const struct frame *frame);

/* After the last frame. Returns whether all is safely written. An earlier film is still there. */
bool recorder_close(struct recorder *recorder);

/* With `keep`, replaces any earlier film; otherwise leaves it. Returns whether it was replaced. */
bool recorder_finish(struct recorder *recorder, bool keep);
