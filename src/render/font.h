/*
 * A texture atlas of text at one size, for the overlay and for captions. It makes no GL calls.
 *
 * The top of the atlas has a glyph for each character of ASCII and a few signs, so that numbers
 * can change in every frame. Any other text is shaped by the typesetter, a whole line at a time,
 * into a cache of rows at the bottom.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* These are in pixels to the em. At the largest, the atlas still fits a Raspberry Pi's textures. */
#define FONT_SIZE_MIN 9
#define FONT_SIZE_MAX 68
#define FONT_CACHED_LINES 20

enum font_style {
	FONT_BODY,
	FONT_LARGE,
	FONT_STYLE_COUNT,
};

enum font_mode {
	FONT_BLOCKING, /* font_shape_line shapes the text itself */
	FONT_THREADED, /* a thread shapes it, so that font_shape_line never blocks or allocates */
};

/*
 * A rectangle of the atlas, in pixels: one character, or one shaped line. `left` and `top` lead
 * from the pen on the baseline to the rectangle's top left corner, with y down.
 */
struct glyph {
	int16_t x, y, width, height, left, top, advance;
};

struct shaped_line {
	struct glyph glyph;
	int line_count; /* of the whole paragraph */
};

/* Some whole rows of the atlas. */
struct atlas_rows {
	const uint8_t *pixels; /* of the first of them */
	int top, count;
};

struct font {
	int sizes[FONT_STYLE_COUNT]; /* pixels to the em */
	int width, height; /* of the atlas */
	uint8_t *atlas; /* one byte of coverage for each pixel */
	struct font_cache *cache;
};

/* Reads the disk. Returns NULL if no font is installed, or memory runs out. */
struct font *font_create(int size, enum font_mode mode);
/* Waits for any line that is being shaped. `font` may be NULL. */
void font_destroy(struct font *font);

/* Returns NULL for a character that has no glyph of its own, and so needs font_shape_line. */
const struct glyph *font_glyph(const struct font *font, enum font_style style, uint32_t character);
/*
 * Line number `line` of the text, when that is wrapped at `width` pixels over at most `max_lines`.
 * A threaded font returns NULL until the line is ready, which usually takes one frame. The result
 * is valid until FONT_CACHED_LINES other lines have been asked for.
 */
const struct shaped_line *font_shape_line(
	struct font *font, enum font_style style, const char *text, int width, int max_lines, int line);

/* Makes font_next_change go through all of the atlas that is in use, for a new texture. */
void font_mark_all_changed(struct font *font);
/* Gives the next rows that have changed since they were last given. False if there are none. */
bool font_next_change(struct font *font, struct atlas_rows *rows);
