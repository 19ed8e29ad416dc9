/* Encodes frames as PNG and as YUV4MPEG2. After a failure, ferror says whether the write failed. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "offline/frame_rate.h"

/* sRGB-encoded RGBA, bottom row first, as the GPU gives it. */
struct frame {
	const uint8_t *pixels;
	int width, height;
};

/* `fast` gives a larger file in a fraction of the time. */
bool encode_png(FILE *file, const struct frame *frame, bool fast);

void encode_y4m_header(FILE *file, int width, int height, struct frame_rate rate);
bool encode_y4m_frame(FILE *file, const struct frame *frame);
