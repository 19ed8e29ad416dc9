#include "render/font.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

#define LARGE_SCALE 1.6

const char *const font_paths[] = {
	"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
	"/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
	"/usr/share/fonts/dejavu/DejaVuSans.ttf",
	"/usr/share/fonts/TTF/DejaVuSans.ttf",
	"/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
	"/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
	"/usr/share/fonts/truetype/freefont/FreeSans.ttf",
	NULL,
};

static const struct {
	uint32_t first, last;
	bool large;
} ranges[] = {
	{' ', '~', true},
	{0x2013, 0x2026, true}, /* dashes, quotes and the ellipsis */
	{0x2190, 0x2193, true}, /* arrows */
	{0xa0, 0x17f, false},
	{0x386, 0x3ce, false},
	{0x400, 0x45f, false},
};

const struct glyph *font_glyph(const struct font *font, enum font_style style, uint32_t character) {
	const struct glyph *glyphs = font->glyphs[style];
	for (size_t i = 0; i < COUNT_OF(ranges); i++) {
		if (character >= ranges[i].first && character <= ranges[i].last &&
			glyphs[character - ranges[i].first].advance > 0) {
			return &glyphs[character - ranges[i].first];
		}
		glyphs += ranges[i].last - ranges[i].first + 1;
	}
	return &font->glyphs[style]['?' - ' '];
}

/* Where the next glyph goes. They stand in rows. */
struct shelf {
	int x, y;
};

static struct glyph add_glyph(
	struct font *font, struct shelf *shelf, FT_Face face, uint32_t character) {
	FT_UInt index = FT_Get_Char_Index(face, character);
	if (!index ||
		FT_Load_Glyph(face, index, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT)) {
		return (struct glyph){0};
	}
	FT_GlyphSlot slot = face->glyph;
	int width = (int)slot->bitmap.width, height = (int)slot->bitmap.rows;
	if (shelf->x + width > FONT_ATLAS_WIDTH) {
		*shelf = (struct shelf){0, font->height};
	}
	if (width > FONT_ATLAS_WIDTH || shelf->y + height > FONT_ATLAS_HEIGHT_MAX) {
		return (struct glyph){0};
	}
	for (int row = 0; row < height && width > 0; row++) {
		memcpy(font->atlas + (size_t)(shelf->y + row) * FONT_ATLAS_WIDTH + shelf->x,
			slot->bitmap.buffer + (ptrdiff_t)row * slot->bitmap.pitch, (size_t)width);
	}
	struct glyph glyph = {shelf->x, shelf->y, width, height, slot->bitmap_left, -slot->bitmap_top,
		(slot->advance.x + 32) / 64};
	shelf->x += width;
	font->height = shelf->y + height > font->height ? shelf->y + height : font->height;
	return glyph;
}

static struct font *draw_atlas(FT_Face face, int size) {
	struct font *font = calloc(1, sizeof(*font) + (size_t)FONT_ATLAS_WIDTH * FONT_ATLAS_HEIGHT_MAX);
	if (!font) {
		return NULL;
	}
	font->sizes[FONT_BODY] = size;
	font->sizes[FONT_LARGE] = (int)lround(LARGE_SCALE * size);
	struct shelf shelf = {0};
	for (int style = FONT_LARGE; style >= FONT_BODY; style--) {
		FT_Set_Pixel_Sizes(face, 0, (FT_UInt)font->sizes[style]);
		struct glyph *glyph = font->glyphs[style];
		for (size_t i = 0; i < COUNT_OF(ranges) && (ranges[i].large || style == FONT_BODY); i++) {
			for (uint32_t character = ranges[i].first; character <= ranges[i].last; character++) {
				*glyph++ = add_glyph(font, &shelf, face, character);
			}
		}
	}
	if (font_glyph(font, FONT_BODY, '?')->width == 0) {
		free(font);
		return NULL;
	}
	return font;
}

struct font *font_load(const char *const *paths, int size) {
	FT_Library library;
	if (FT_Init_FreeType(&library)) {
		return NULL;
	}
	struct font *font = NULL;
	for (; *paths && !font; paths++) {
		FT_Face face;
		if (!FT_New_Face(library, *paths, 0, &face)) {
			font = draw_atlas(face, size);
			FT_Done_Face(face);
		}
	}
	FT_Done_FreeType(library);
	return font;
}
