#include "render/draw_list.h"

#include <string.h>

#include "base/maths.h"
#include "base/utf8.h"

#define ELLIPSIS 0x2026
/* From the middle of a line down to its baseline, in ems. */
#define BASELINE 0.35

static void add(struct draw_list *list, struct quad quad, uint32_t colour) {
	for (int i = 0; i < 3; i++) {
		quad.colour[i] = (uint8_t)(colour >> (24 - 8 * i));
	}
	quad.colour[3] = (uint8_t)lround((colour & 0xff) * list->opacity);
	if (list->count < DRAW_LIST_QUADS_MAX && quad.width > 0 && quad.height > 0 &&
		quad.colour[3] > 0) {
		list->quads[list->count++] = quad;
	}
}

void draw_list_box(
	struct draw_list *list, struct box box, uint32_t colour, double radius, double rim) {
	double width = round(box.width), height = round(box.height);
	add(list,
		(struct quad){round(box.x), round(box.y), width, height, -1, -1,
			fmin(radius, fmin(width, height) / 2), .rim = rim},
		colour);
}

/*
 * Returns the glyph of the character at `*text`, and moves past it. A control character counts as a
 * space. Returns NULL if the character has no glyph, or is not valid UTF-8.
 */
static const struct glyph *take(
	const struct draw_list *list, enum font_style style, const char **text) {
	uint32_t character;
	size_t length = utf8_decode(*text, &character);
	*text += length;
	return length ? font_glyph(list->font, style, utf8_is_control(character) ? ' ' : character)
				  : NULL;
}

/* Whether the text must be shaped as a whole, because some character has no glyph of its own. */
static bool needs_shaping(const struct draw_list *list, const char *text) {
	while (*text) {
		if (!take(list, FONT_BODY, &text)) {
			return true;
		}
	}
	return false;
}

/* The start of a text, as far as it fits a width. */
struct span {
	const char *start, *end;
	int width;
};

static struct span fit(
	const struct draw_list *list, enum font_style style, const char *text, double width) {
	struct span span = {text, text, 0};
	while (*text) {
		int advance = take(list, style, &text)->advance;
		if (span.width + advance > width) {
			break;
		}
		span = (struct span){span.start, text, span.width + advance};
	}
	return span;
}

double draw_list_measure(const struct draw_list *list, enum font_style style, const char *text) {
	if (needs_shaping(list, text)) {
		const struct shaped_line *line =
			font_shape_line(list->font, style, text, list->width, 1, 0);
		return line ? line->glyph.advance : 0;
	}
	return fit(list, style, text, list->width).width;
}

static int put(struct draw_list *list, const struct glyph *glyph, int x, int y, uint32_t colour) {
	add(list,
		(struct quad){x + glyph->left, y + glyph->top, glyph->width, glyph->height, glyph->x,
			.atlas_y = glyph->y},
		colour);
	return x + glyph->advance;
}

static double write_span(struct draw_list *list, struct box box, struct pen pen, struct span span,
	const struct glyph *tail) {
	int width = span.width + (tail ? tail->advance : 0);
	int x = (int)lround(box.x + (box.width - width) * pen.alignment / 2);
	int y = (int)lround(box.y + box.height / 2 + BASELINE * list->font->sizes[pen.style]);
	while (span.start < span.end) {
		x = put(list, take(list, pen.style, &span.start), x, y, pen.colour);
	}
	if (tail) {
		put(list, tail, x, y, pen.colour);
	}
	return width;
}

/* A shaped line is one wide glyph. One that is not ready, or has no room, is left out. */
static double write_shaped(
	struct draw_list *list, struct box box, struct pen pen, const struct shaped_line *line) {
	bool fits = line && line->glyph.advance <= box.width;
	return fits ? write_span(list, box, pen, (struct span){0}, &line->glyph) : 0;
}

double draw_list_text(struct draw_list *list, struct box box, struct pen pen, const char *text) {
	if (needs_shaping(list, text)) {
		/* Text that fits shares the cached line that draw_list_measure uses. */
		bool fits = draw_list_measure(list, pen.style, text) <= box.width;
		int width = fits ? list->width : (int)box.width;
		return write_shaped(
			list, box, pen, font_shape_line(list->font, pen.style, text, width, 1, 0));
	}
	struct span span = fit(list, pen.style, text, box.width);
	if (!*span.end) {
		return write_span(list, box, pen, span, NULL);
	}
	const struct glyph *ellipsis = font_glyph(list->font, pen.style, ELLIPSIS);
	span = fit(list, pen.style, text, box.width - ellipsis->advance);
	return span.width > 0 ? write_span(list, box, pen, span, ellipsis) : 0;
}

/* Returns the line at `*text`, broken at a space if it has one, and moves `*text` past it. */
static struct span take_line(const struct draw_list *list, const char **text, double width) {
	struct span span = fit(list, FONT_BODY, *text, width);
	const char *space = *span.end ? memrchr(*text, ' ', (size_t)(span.end - *text) + 1) : NULL;
	span.end = space ? space : span.end;
	*text = span.end + strspn(span.end, " \n");
	return span;
}

int draw_list_count_lines(
	const struct draw_list *list, double width, int max_lines, const char *text) {
	if (needs_shaping(list, text)) {
		const struct shaped_line *first =
			font_shape_line(list->font, FONT_BODY, text, (int)width, max_lines, 0);
		return first ? first->line_count : 1;
	}
	int lines = 0;
	for (; *text && lines < max_lines; lines++) {
		take_line(list, &text, width);
	}
	return lines;
}

void draw_list_paragraph(
	struct draw_list *list, struct box box, int max_lines, uint32_t colour, const char *text) {
	struct pen pen = {.colour = colour};
	if (needs_shaping(list, text)) {
		int count = draw_list_count_lines(list, box.width, max_lines, text);
		for (int line = 0; line < count; line++) {
			write_shaped(list, box, pen,
				font_shape_line(list->font, FONT_BODY, text, (int)box.width, max_lines, line));
			box.y += box.height;
		}
		return;
	}
	for (int line = 1; *text && line < max_lines; line++) {
		write_span(list, box, pen, take_line(list, &text, box.width), NULL);
		box.y += box.height;
	}
	draw_list_text(list, box, pen, text);
}
