/*
 * Draws one line of text into a grey bitmap with Pango, which finds the fonts, shapes any script,
 * and wraps and shortens the text. It allocates and reads the disk, so keep it off the frame loop.
 */
#pragma once

#include <stdint.h>

#define TYPESET_TEXT_MAX 1024

/* One line of a paragraph. */
struct typeset_request {
	char text[TYPESET_TEXT_MAX]; /* any bytes; it is never read as markup */
	int size; /* pixels to the em */
	int width; /* pixels at which the paragraph wraps */
	int max_lines; /* the last of these ends in an ellipsis if text is left over */
	int line; /* the line to draw, counted from 0 */
};

/* The part of a bitmap to draw in. */
struct typeset_cell {
	uint8_t *pixels;
	int width, height, stride;
	int baseline; /* pixels from the top */
};

/* Lengths are in pixels. The ink starts at the cell's left edge, and is clipped to the cell. */
struct typeset_result {
	int ink_top, ink_width, ink_height;
	int left; /* from the pen to the ink's left edge */
	int advance;
	int line_count; /* of the whole paragraph */
};

struct typesetter;

/* Returns NULL if no font is installed. One thread at a time may use the result. */
struct typesetter *typesetter_create(void);
void typesetter_destroy(struct typesetter *typesetter);
/* Adds the line's ink to the cell, which should be blank. */
struct typeset_result typesetter_draw(
	struct typesetter *typesetter, const struct typeset_request *request, struct typeset_cell cell);
