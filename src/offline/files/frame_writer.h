/* Writes rendered frames as one PNG, as numbered PNGs or as a video. Every failure is logged. */
#pragma once

#include "offline/files/outfile.h"
#include "offline/files/png_sequence.h"

enum frame_output {
	OUTPUT_STILL,
	OUTPUT_SEQUENCE,
	OUTPUT_VIDEO,
};

struct frame_writer {
	enum frame_output kind;
	const char *path;
	struct frame_rate rate;
	struct outfile file; /* of a still or a video */
	struct png_sequence sequence;
};

/* Chooses the format from `path`, for `length` frames. Changes no file. False is a usage error. */
bool frame_writer_init(
	struct frame_writer *writer, const char *path, struct frame_rate rate, int64_t length);

/* Whether the output would overwrite none of the guarded files. False is a usage error. */
bool frame_writer_is_allowed(
	const struct frame_writer *writer, const struct overwrite_guard *guard);

/* Finds out whether the output can be written, and makes a sequence's folder if it is missing. */
bool frame_writer_prepare(struct frame_writer *writer);

bool frame_writer_write(struct frame_writer *writer, const struct frame *frame);

/* Call this after the last frame. Returns whether all were written. Replaces nothing yet. */
bool frame_writer_close(struct frame_writer *writer);

/* With `keep`, replaces any earlier output. Returns whether the new output was kept. */
bool frame_writer_finish(struct frame_writer *writer, bool keep);
