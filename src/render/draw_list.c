/* Turns boxes and text into quads: it measures, aligns, wraps and shortens the text. */
#include "render/draw_list.h"

#include <string.h>

#include "base/maths.h"
#include "base/utf8.h"

#define ELLIPSIS 0x2026
/* From the middle of a line down to its baseline, in ems. */
#define BASELINE 0.35

static void add_quad(struct draw_list *list, struct quad quad, uint32_t colour) {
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
	add_quad(list,
		(struct quad){round(box.x), round(box.y), width, height, -1, -1,
			fmin(radius, fmin(width, height) / 2), .rim = rim},
		colour);
}

/*
 * Returns the glyph of the character at `*text`, and moves past it. A control character counts as a
 * space. Returns NULL if the character has no glyph, or is not valid UTF-8.
 */
static const struct glyph *next_glyph(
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
		if (!next_glyph(list, FONT_BODY, &text)) {
			return true;
		}
	}
	return false;
}

/* The start of a text, as far as it fits a width. */
struct text_run {
	const char *start, *end;
	int width;
};

static struct text_run run_that_fits(
	const struct draw_list *list, enum font_style style, const char *text, double width) {
	struct text_run run = {text, text, 0};
	while (*text) {
		int advance = next_glyph(list, style, &text)->advance;
		if (run.width + advance > width) {
			break;
		}
		run = (struct text_run){run.start, text, run.width + advance};
	}
	return run;
}

double draw_list_measure(const struct draw_list *list, enum font_style style, const char *text) {
	if (needs_shaping(list, text)) {
		const struct shaped_line *line =
			font_shape_line(list->font, style, text, list->width, 1, 0);
		return line ? line->glyph.advance : 0;
	}
	return run_that_fits(list, style, text, list->width).width;
}

static int add_glyph(
	struct draw_list *list, const struct glyph *glyph, int x, int y, uint32_t colour) {
	add_quad(list,
		(struct quad){x + glyph->left, y + glyph->top, glyph->width, glyph->height, glyph->x,
			.atlas_y = glyph->y},
		colour);
	return x + glyph->advance;
}

static double add_run(struct draw_list *list, struct box box, struct pen pen, struct text_run run,
	const struct glyph *tail) {
	int width = run.width + (tail ? tail->advance : 0);
	int x = (int)lround(box.x + (box.width - width) * pen.alignment / 2);
	int y = (int)lround(box.y + box.height / 2 + BASELINE * list->font->sizes[pen.style]);
	while (run.start < run.end) {
		x = add_glyph(list, next_glyph(list, pen.style, &run.start), x, y, pen.colour);
	}
	if (tail) {
		add_glyph(list, tail, x, y, pen.colour);
	}
	return width;
}

/* A shaped line is one wide glyph. One that is not ready, or has no room, is left out. */
static double add_shaped_line(
	struct draw_list *list, struct box box, struct pen pen, const struct shaped_line *line) {
	bool fits = line && line->glyph.advance <= box.width;
	return fits ? add_run(list, box, pen, (struct text_run){0}, &line->glyph) : 0;
}

double draw_list_text(struct draw_list *list, struct box box, struct pen pen, const char *text) {
	if (needs_shaping(list, text)) {
		/* Text that fits shares the cached line that draw_list_measure uses. */
		bool fits = draw_list_measure(list, pen.style, text) <= box.width;
		int width = fits ? list->width : (int)box.width;
		return add_shaped_line(
			list, box, pen, font_shape_line(list->font, pen.style, text, width, 1, 0));
	}
	struct text_run run = run_that_fits(list, pen.style, text, box.width);
	if (!*run.end) {
		return add_run(list, box, pen, run, NULL);
	}
	const struct glyph *ellipsis = font_glyph(list->font, pen.style, ELLIPSIS);
	run = run_that_fits(list, pen.style, text, box.width - ellipsis->advance);
	return run.width > 0 ? add_run(list, box, pen, run, ellipsis) : 0;
}

/* Returns the line at `*text`, broken at a space if it has one, and moves `*text` past it. */
static struct text_run take_line(const struct draw_list *list, const char **text, double width) {
	struct text_run run = run_that_fits(list, FONT_BODY, *text, width);
	const char *space = *run.end ? memrchr(*text, ' ', (size_t)(run.end - *text) + 1) : NULL;
	run.end = space ? space : run.end;
	*text = run.end + strspn(run.end, " \n");
	return run;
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
			add_shaped_line(list, box, pen,
				font_shape_line(list->font, FONT_BODY, text, (int)box.width, max_lines, line));
			box.y += box.height;
		}
		return;
	}
	for (int line = 1; *text && line < max_lines; line++) {
		add_run(list, box, pen, take_line(list, &text, box.width), NULL);
		box.y += box.height;
	}
	draw_list_text(list, box, pen, text);
}
