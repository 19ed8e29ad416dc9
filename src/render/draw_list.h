/*
 * Lays out one frame's boxes and text as a list of quads for render/overlay.h. Positions are in
 * pixels of the upright picture, with y down. It makes no GL calls.
 */
#pragma once

#include <stdbool.h>

#include "render/font.h"

/* Quads beyond this number are left out. */
#define DRAW_LIST_QUADS_MAX 2048

/* The vertex input of shaders/render/overlay.vert. */
struct quad {
	float x, y, width, height;
	float atlas_x, atlas_y; /* of a letter; negative for a box */
	float radius, rim; /* of a box: its corners, and the width of its paler edge */
	uint8_t colour[4];
};

struct draw_list {
	struct font *font;
	int width, height;
	double opacity; /* of whatever is added next */
	int count;
	struct quad quads[DRAW_LIST_QUADS_MAX];
};

struct box {
	double x, y, width, height;
};

enum text_alignment {
	ALIGN_LEFT,
	ALIGN_CENTRE,
	ALIGN_RIGHT,
};

struct pen {
	uint32_t colour; /* sRGB, as 0xRRGGBBAA */
	enum text_alignment alignment;
	enum font_style style;
};

void draw_list_box(
	struct draw_list *list, struct box box, uint32_t colour, double radius, double rim);

/* The width of the text as one line. Here and below, text may be any bytes. */
double draw_list_measure(const struct draw_list *list, enum font_style style, const char *text);
/* Adds one line, centred vertically, with an ellipsis if it is too long. Returns its width. */
double draw_list_text(struct draw_list *list, struct box box, struct pen pen, const char *text);
/* How many lines of that width the text takes, up to `max_lines`. */
int draw_list_count_lines(
	const struct draw_list *list, double width, int max_lines, const char *text);
/* Wraps the text over up to `max_lines` lines. `box` is the first line's area. */
void draw_list_paragraph(
	struct draw_list *list, struct box box, int max_lines, uint32_t colour, const char *text);
