/*
 * Runs throng-image, the helper program that decodes image files. It is a separate process because
 * libvips is slow to start, and because no file may crash or hang the player.
 *
 * `throng-image SIDE` reads a file on standard input. It writes a struct rgba_size and then the
 * pixels to standard output, or it exits with status 1 and the reason as its last line of errors.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

#define DECODER_PROGRAM "throng-image"
/* The environment variable that names another program to run in its place. */
#define DECODER_VARIABLE "THRONG_IMAGE_HELPER"

/* throng-image refuses a larger image. */
#define LIMIT_IMAGE_SIDE 16384
#define LIMIT_IMAGE_MEGAPIXELS 70

struct rgba_size {
	uint32_t width, height;
};

struct decoded_image {
	/* sRGB and straight alpha, 8 bits each, top row first. NULL on failure. The caller frees it. */
	uint8_t *rgba;
	struct rgba_size size;
	const char *problem; /* on failure: a sentence that lacks only the file's name at its start */
	bool timed_out;
};

/*
 * Decodes the regular file that is open as `fd`, scaled so that no side exceeds `side_max`. Blocks
 * for up to `timeout` nanoseconds. `problem` is allocated in `arena`.
 */
struct decoded_image decoder_run(struct arena *arena, int fd, int side_max, int64_t timeout);
