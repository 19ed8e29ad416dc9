#define LOG_MODULE "render"
#include "offline/files/encode.h"

#include <inttypes.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"

/*
 * BT.601 in studio range, as 16-bit fractions. YUV4MPEG2 has no tag for the matrix: the format
 * defines it as BT.601, and ffmpeg reads it so, whatever the size of the picture.
 */
static const int32_t to_y[3] = {16829, 33039, 6416};
static const int32_t to_cb[3] = {-9714, -19070, 28784};
static const int32_t to_cr[3] = {28784, -24103, -4681};
#define FRACTION_BITS 16
#define LUMA_BLACK 16
#define CHROMA_GREY 128

/* `x` and `y` count from the top left. Beyond the frame, its edge pixels repeat. */
static const uint8_t *pixel_at(const struct frame *frame, int x, int y) {
	size_t column = (size_t)(x < frame->width ? x : frame->width - 1);
	size_t row = (size_t)(y < frame->height ? frame->height - 1 - y : 0);
	return frame->pixels + 4 * (row * (size_t)frame->width + column);
}

static uint8_t *allocate(size_t size) {
	uint8_t *memory = malloc(size);
	if (!memory) {
		log_error("out of memory; choose a smaller --size");
	}
	return memory;
}

bool encode_png(FILE *file, const struct frame *frame, bool fast) {
	uint8_t *rgb = allocate((size_t)frame->width * (size_t)frame->height * 3);
	if (!rgb) {
		return false;
	}
	uint8_t *out = rgb;
	for (int y = 0; y < frame->height; y++) {
		for (int x = 0; x < frame->width; x++, out += 3) {
			memcpy(out, pixel_at(frame, x, y), 3);
		}
	}
	png_image png = {
		.version = PNG_IMAGE_VERSION,
		.width = (png_uint_32)frame->width,
		.height = (png_uint_32)frame->height,
		.format = PNG_FORMAT_RGB,
		.flags = fast ? PNG_IMAGE_FLAG_FAST : 0,
	};
	bool encoded = png_image_write_to_stdio(&png, file, 0, rgb, 0, NULL);
	if (!encoded && !ferror(file)) {
		log_error("cannot encode a PNG: %s", png.message);
	}
	free(rgb);
	return encoded;
}

/* C420jpeg puts each chroma sample at the centre of its four pixels, which is what a mean gives. */
void encode_y4m_header(FILE *file, int width, int height, struct frame_rate rate) {
	fprintf(file,
		"YUV4MPEG2 W%d H%d F%" PRId64 ":%" PRId64
		" Ip A1:1 C420jpeg XYSCSS=420JPEG XCOLORRANGE=LIMITED\n",
		width, height, rate.frames, rate.seconds);
}

static int32_t weigh(const int32_t weights[3], const uint8_t *pixel) {
	return weights[0] * pixel[0] + weights[1] * pixel[1] + weights[2] * pixel[2];
}

static uint8_t quantise(int32_t sum, int32_t offset, int bits) {
	return (uint8_t)((sum + (offset << bits) + (1 << (bits - 1))) >> bits);
}

static uint8_t *write_chroma(uint8_t *out, const struct frame *frame, const int32_t weights[3]) {
	for (int y = 0; y < frame->height; y += 2) {
		for (int x = 0; x < frame->width; x += 2) {
			int32_t sum = 0;
			for (int i = 0; i < 4; i++) {
				sum += weigh(weights, pixel_at(frame, x + i % 2, y + i / 2));
			}
			*out++ = quantise(sum, CHROMA_GREY, FRACTION_BITS + 2);
		}
	}
	return out;
}

bool encode_y4m_frame(FILE *file, const struct frame *frame) {
	size_t width = (size_t)frame->width, height = (size_t)frame->height;
	size_t size = width * height + 2 * ((width + 1) / 2) * ((height + 1) / 2);
	uint8_t *planes = allocate(size);
	if (!planes) {
		return false;
	}
	uint8_t *out = planes;
	for (int y = 0; y < frame->height; y++) {
		for (int x = 0; x < frame->width; x++) {
			*out++ = quantise(weigh(to_y, pixel_at(frame, x, y)), LUMA_BLACK, FRACTION_BITS);
		}
	}
	write_chroma(write_chroma(out, frame, to_cb), frame, to_cr);
	bool written = fputs("FRAME\n", file) >= 0 && fwrite(planes, size, 1, file) == 1;
	free(planes);
	return written;
}
