/* Draws an SVG for throng-image. */
#pragma once

#include <vips/vips.h>

/*
 * Draws it with a long side of `side` pixels, as sRGB with straight alpha. It follows no reference
 * to a file or a URL. On failure, returns NULL and leaves the reason in the error buffer of
 * libvips.
 */
VipsImage *image_svg_draw(VipsSource *source, int side);
