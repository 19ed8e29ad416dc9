/* Frames -> PNG and YUV4MPEG2. After false, ferror says whether writing was what failed. */
#pragma once

#include "cli/cli.h"

/* sRGB-encoded RGBA, bottom row first, as the GPU gives it. */
struct frame {
	const uint8_t *pixels;
	int width, height;
};

/* `fast` gives a larger file in a fraction of the time. */
bool encode_png(FILE *file, const struct frame *frame, bool fast);

void encode_y4m_header(FILE *file, int width, int height, struct frame_rate rate);
bool encode_y4m_frame(FILE *file, const struct frame *frame);
