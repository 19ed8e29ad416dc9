/* Lays text out with Pango, and draws one line of it into a grey bitmap. */
#include "render/typesetter.h"

#include <pango/pangoft2.h>

/* The overlay is laid out for the first family. fontconfig fills in whatever that lacks. */
#define FAMILIES "DejaVu Sans,Sans"

struct typesetter {
	PangoFontMap *font_map;
	PangoContext *context;
};

struct typesetter *typesetter_create(void) {
	struct typesetter *typesetter = g_new0(struct typesetter, 1);
	typesetter->font_map = pango_ft2_font_map_new();
	typesetter->context = pango_font_map_create_context(typesetter->font_map);
	FcFontSet *fonts = FcConfigGetFonts(NULL, FcSetSystem);
	if (!fonts || fonts->nfont == 0) {
		typesetter_destroy(typesetter);
		return NULL;
	}
	return typesetter;
}

void typesetter_destroy(struct typesetter *typesetter) {
	g_object_unref(typesetter->context);
	g_object_unref(typesetter->font_map);
	g_free(typesetter);
}

static PangoLayout *lay_out(PangoContext *context, const struct typeset_request *request) {
	PangoLayout *layout = pango_layout_new(context);
	PangoFontDescription *font = pango_font_description_from_string(FAMILIES);
	pango_font_description_set_absolute_size(font, request->size * PANGO_SCALE);
	pango_layout_set_font_description(layout, font);
	pango_font_description_free(font);

	char *text = g_utf8_make_valid(request->text, -1);
	pango_layout_set_text(layout, g_strdelimit(text, "\t\n\r", ' '), -1);
	g_free(text);
	pango_layout_set_single_paragraph_mode(layout, TRUE);
	pango_layout_set_width(layout, request->width * PANGO_SCALE);
	pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
	/* A negative height is a number of lines. */
	pango_layout_set_height(layout, -request->max_lines);
	pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
	return layout;
}

struct typeset_result typesetter_draw(struct typesetter *typesetter,
	const struct typeset_request *request, struct typeset_cell cell) {
	PangoLayout *layout = lay_out(typesetter->context, request);
	struct typeset_result result = {
		.line_count = MIN(pango_layout_get_line_count(layout), request->max_lines)};
	PangoLayoutLine *line = pango_layout_get_line_readonly(layout, request->line);
	if (line) {
		PangoRectangle ink, logical;
		pango_layout_line_get_pixel_extents(line, &ink, &logical);
		/* Hinting can move ink by a pixel beyond the extents that Pango reports. */
		if (ink.width > 0) {
			ink = (PangoRectangle){ink.x - 1, ink.y - 1, ink.width + 2, ink.height + 2};
		}
		/* Ink is cut off a little beyond the line's ends, where stray accents could reach. */
		int overhang = request->size / 8 + 1;
		result.left = MAX(ink.x, -overhang);
		int right = MIN(ink.x + ink.width, logical.width + overhang);
		result.ink_width = CLAMP(right - result.left, 0, cell.width);
		FT_Bitmap bitmap = {.rows = (unsigned)cell.height,
			.width = (unsigned)result.ink_width,
			.pitch = cell.stride,
			.buffer = cell.pixels,
			.num_grays = 256,
			.pixel_mode = FT_PIXEL_MODE_GRAY};
		pango_ft2_render_layout_line(&bitmap, line, -result.left, cell.baseline);
		result.ink_top = MAX(cell.baseline + ink.y, 0);
		result.ink_height = MIN(cell.baseline + ink.y + ink.height, cell.height) - result.ink_top;
		result.advance = logical.width;
	}
	g_object_unref(layout);
	return result;
}
