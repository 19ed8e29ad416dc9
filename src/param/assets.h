/* The parts of a preset that are not numbers. Their memory belongs to the show. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define IMAGE_SIDE_MAX 1024
#define SHAPES_MAX 16

/* Evenly spaced colours, from the background to the densest part. There are at least two. */
struct palette {
	const uint32_t *stops; /* 0xRRGGBB, sRGB */
	size_t count;
};

/*
 * A mask whose pixels are brightness times alpha, top row first. Neither side exceeds
 * IMAGE_SIDE_MAX.
 */
struct image {
	const uint8_t *pixels; /* NULL where the preset has no image */
	int width, height;
};

enum shape_kind {
	SHAPE_CIRCLE,
	SHAPE_BOX,
};

struct shape {
	enum shape_kind kind;
	double x, y; /* the centre, 0..1 across the picture from its top left */
	double width, height; /* px; both are the diameter of a circle */
};

struct assets {
	struct palette palette;
	struct image image;
	struct shape shapes[SHAPES_MAX];
	size_t shape_count;
};
