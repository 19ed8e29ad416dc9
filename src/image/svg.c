/*
 * libvips has an SVG loader over the same library, librsvg. But it takes an inch for 72 pixels, and
 * so crops a drawing that has a size in millimetres or inches and no viewBox.
 */
#include "image/svg.h"

#include <librsvg/rsvg.h>

#include "base/maths.h"

#define CSS_PIXELS_PER_INCH 96

/* The drawing's stated size, or else that of its viewBox, or else how far its content reaches. */
static RsvgRectangle find_viewport(RsvgHandle *svg) {
	RsvgRectangle viewport = {0}, box = {0};
	if (rsvg_handle_get_intrinsic_size_in_pixels(svg, &viewport.width, &viewport.height)) {
		return viewport;
	}
	gboolean has_view_box;
	rsvg_handle_get_intrinsic_dimensions(svg, NULL, NULL, NULL, NULL, &has_view_box, &box);
	if (has_view_box) {
		return (RsvgRectangle){.width = box.width, .height = box.height};
	}
	const RsvgRectangle browser_default = {.width = 300, .height = 150};
	rsvg_handle_get_geometry_for_layer(svg, NULL, &browser_default, &box, NULL, NULL);
	return (RsvgRectangle){.width = box.x + box.width, .height = box.y + box.height};
}

/* Cairo's pixels are words of premultiplied ARGB. */
static VipsImage *from_cairo(cairo_surface_t *surface, int width, int height) {
	cairo_surface_flush(surface);
	const uint32_t *argb = (const uint32_t *)cairo_image_surface_get_data(surface);
	size_t count = (size_t)width * (size_t)height;
	uint8_t *rgba = g_malloc0(4 * count);
	for (size_t i = 0; i < count; i++) {
		uint32_t alpha = argb[i] >> 24;
		for (int channel = 0; alpha > 0 && channel < 3; channel++) {
			uint32_t value = argb[i] >> (16 - 8 * channel) & UINT8_MAX;
			rgba[4 * i + channel] = (uint8_t)((value * UINT8_MAX + alpha / 2) / alpha);
		}
		rgba[4 * i + 3] = (uint8_t)alpha;
	}
	VipsImage *image =
		vips_image_new_from_memory_copy(rgba, 4 * count, width, height, 4, VIPS_FORMAT_UCHAR);
	g_free(rgba);
	if (image) {
		image->Type = VIPS_INTERPRETATION_sRGB;
	}
	return image;
}

VipsImage *image_svg_draw(VipsSource *source, int side) {
	GError *error = NULL;
	/* Without a base file, librsvg refuses every URL but those that hold their own data. */
	RsvgHandle *svg = rsvg_handle_new_from_stream_sync(
		vips_g_input_stream_new_from_source(source), NULL, RSVG_HANDLE_FLAGS_NONE, NULL, &error);
	if (!svg) {
		vips_error("SVG", "%s", error->message);
		return NULL;
	}
	rsvg_handle_set_dpi(svg, CSS_PIXELS_PER_INCH);
	RsvgRectangle viewport = find_viewport(svg);
	if (!isnormal(viewport.width * viewport.height) || viewport.width < 0 || viewport.height < 0) {
		vips_error("SVG", "%s", "it has no size");
		return NULL;
	}
	double scale = side / fmax(viewport.width, viewport.height);
	int width = scale_side(viewport.width, scale), height = scale_side(viewport.height, scale);
	cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
	cairo_t *cairo = cairo_create(surface);
	cairo_scale(cairo, width / viewport.width, height / viewport.height);
	if (!rsvg_handle_render_document(svg, cairo, &viewport, &error)) {
		vips_error("SVG", "%s", error->message);
		return NULL;
	}
	return from_cairo(surface, width, height);
}
