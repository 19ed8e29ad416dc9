/* A mask is brightness times opacity, except that a dark logo on transparency counts as white. */
#include "image/mask.h"

#include <math.h>
#include <sys/param.h>

#define GAMMA 2.2f
#define HALF 128
/* A pixel whose channels differ by this much has a colour. */
#define COLOURED 48
/* A dark logo may have coloured accents in up to this share of its area. */
#define ACCENT_SHARE_MAX (1.0 / 3)
/* A logo that covers this share of the image is a solid badge, whose colours are not accents. */
#define BADGE_COVER_MIN 0.75

/* Replaces each pixel's red by the sRGB grey of its luminance, and its green by its chroma. */
static void make_grey(uint8_t *rgba, size_t count) {
	float linear[UINT8_MAX + 1];
	for (int i = 0; i <= UINT8_MAX; i++) {
		linear[i] = powf((float)i / UINT8_MAX, GAMMA);
	}
	for (uint8_t *pixel = rgba; pixel < rgba + 4 * count; pixel += 4) {
		int chroma =
			MAX(pixel[0], MAX(pixel[1], pixel[2])) - MIN(pixel[0], MIN(pixel[1], pixel[2]));
		if (chroma > 0) {
			float luminance = 0.2126f * linear[pixel[0]] + 0.7152f * linear[pixel[1]] +
				0.0722f * linear[pixel[2]];
			pixel[0] = (uint8_t)lroundf(UINT8_MAX * powf(luminance, 1 / GAMMA));
		}
		pixel[1] = (uint8_t)chroma;
	}
}

/*
 * An image with any white pixel is a drawing in white, even if it has a dark outline or ground. The
 * mean brightness tells a dark shape from a bright one that is merely translucent.
 */
static bool is_dark_on_transparency(const uint8_t *rgba, size_t count, int dark_below) {
	double light = 0, dark = 0, accents = 0;
	bool has_transparency = false;
	for (const uint8_t *pixel = rgba; pixel < rgba + 4 * count; pixel += 4) {
		if (pixel[0] * pixel[3] < dark_below * UINT8_MAX) {
			light += pixel[0] * pixel[3];
			dark += pixel[3];
		} else if (pixel[1] >= COLOURED) {
			accents += pixel[3];
		} else {
			return false;
		}
		has_transparency = has_transparency || pixel[3] < HALF;
	}
	double opacity = dark + accents;
	bool mere_accents = accents <= ACCENT_SHARE_MAX * opacity &&
		opacity < BADGE_COVER_MIN * UINT8_MAX * (double)count;
	return has_transparency && light < dark_below * dark && (accents == 0 || mere_accents);
}

struct image mask_from_rgba(
	struct arena *arena, struct mask_rule rule, uint8_t *rgba, struct rgba_size size) {
	size_t count = (size_t)size.width * size.height;
	make_grey(rgba, count);
	bool as_white = is_dark_on_transparency(rgba, count, rule.dark_below);
	uint8_t *mask = arena_alloc(arena, count, 1);
	for (size_t i = 0; i < count; i++) {
		int grey = as_white ? UINT8_MAX : rgba[4 * i];
		int weight = rule.counts_dark ? UINT8_MAX - grey : grey;
		mask[i] = (uint8_t)((weight * rgba[4 * i + 3] + UINT8_MAX / 2) / UINT8_MAX);
	}
	return (struct image){mask, (int)size.width, (int)size.height};
}
