/* A typeface at one size, drawn into an atlas. No GL here. */
#pragma once

#include <stdint.h>

#define FONT_ATLAS_WIDTH 1024
#define FONT_ATLAS_HEIGHT_MAX 2048
/* Pixels to the em. Both styles fit the atlas at the largest. */
#define FONT_SIZE_MIN 9
#define FONT_SIZE_MAX 68
#define FONT_GLYPHS 640

enum font_style {
	FONT_BODY, /* Latin, Greek, Cyrillic and a few signs */
	FONT_LARGE, /* only ASCII and those signs */
	FONT_STYLE_COUNT,
};

/* In pixels. `left` and `top` lead from the pen on the baseline to its corner, y down. */
struct glyph {
	int16_t x, y, width, height, left, top, advance;
};

struct font {
	int sizes[FONT_STYLE_COUNT];
	struct glyph glyphs[FONT_STYLE_COUNT][FONT_GLYPHS];
	int height; /* the rows of the atlas that are used */
	uint8_t atlas[];
};

/* Where systems keep a plain sans-serif. Ends with NULL. */
extern const char *const font_paths[];

/* From the first of `paths` that works, or NULL. It reads the disk. Free it with free(). */
struct font *font_load(const char *const *paths, int size);

/* That of "?" for any character that it lacks. */
const struct glyph *font_glyph(const struct font *font, enum font_style style, uint32_t character);
