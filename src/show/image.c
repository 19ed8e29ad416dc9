/* A PNG -> a preset's image, or a screen's mask. A file that is named often is read once. */
#include <limits.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/projection.h"
#include "show/text.h"
#include "show/value.h"

/* What an image is for. */
struct purpose {
	int side_max;
	bool counts_dark; /* its opaque dark parts are what matter, rather than its bright ones */
	const char *when_empty;
};

static const struct purpose for_preset = {
	IMAGE_SIDE_MAX, false, "has no bright parts, so it does nothing; draw the shape in white"};
static const struct purpose for_screen = {MASK_SIDE_MAX, true,
	"has no dark parts, so it hides nothing; paint what is to be hidden black"};

struct cached_image {
	const struct purpose *purpose;
	const char *path;
	struct image image; /* without pixels if the file was refused */
};

/* `pixels` holds pairs of grey and alpha. Each result is the mean of the pixels that it covers. */
static struct image shrink(struct arena *arena, const struct purpose *purpose,
	const uint8_t *pixels, size_t width, size_t height) {
	double scale = fmin(1, purpose->side_max / fmax((double)width, (double)height));
	size_t columns = (size_t)scale_side((double)width, scale);
	size_t rows = (size_t)scale_side((double)height, scale);
	uint8_t *mask = arena_alloc(arena, columns, rows);
	for (size_t row = 0; row < rows; row++) {
		size_t top = row * height / rows, bottom = (row + 1) * height / rows;
		for (size_t column = 0; column < columns; column++) {
			size_t left = column * width / columns, right = (column + 1) * width / columns;
			size_t sum = 0;
			for (size_t y = top; y < bottom; y++) {
				for (size_t x = left; x < right; x++) {
					const uint8_t *pixel = pixels + 2 * (y * width + x);
					sum +=
						(size_t)(purpose->counts_dark ? UINT8_MAX - pixel[0] : pixel[0]) * pixel[1];
				}
			}
			double area = (double)((bottom - top) * (right - left));
			mask[row * columns + column] = (uint8_t)lround((double)sum / (area * UINT8_MAX));
		}
	}
	return (struct image){mask, (int)columns, (int)rows};
}

static bool is_black(struct image image) {
	for (int i = 0; i < image.width * image.height; i++) {
		if (image.pixels[i]) {
			return false;
		}
	}
	return true;
}

static struct image decode(struct reader *reader, const config_setting_t *setting,
	const struct purpose *purpose, FILE *file, const char *path) {
	struct image image = {0};
	png_image png = {.version = PNG_IMAGE_VERSION};
	if (!png_image_begin_read_from_stdio(&png, file)) {
		setting_error(reader, setting, "\"%s\" is not a usable PNG (%s); export it again as a PNG",
			path, png.message);
		return image;
	}
	size_t area = (size_t)png.width * png.height;
	if (png.width > LIMIT_IMAGE_SIDE || png.height > LIMIT_IMAGE_SIDE ||
		area > LIMIT_IMAGE_MEGAPIXELS * (size_t)1000000) {
		setting_error(reader, setting,
			"\"%s\" is too large at %ux%u; scale it down (the limit is %d a side and %d "
			"megapixels, and %d a side is all that is used)",
			path, png.width, png.height, LIMIT_IMAGE_SIDE, LIMIT_IMAGE_MEGAPIXELS,
			purpose->side_max);
		png_image_free(&png);
		return image;
	}

	png.format = PNG_FORMAT_GA;
	/* Otherwise libpng takes an untagged 16-bit file for linear light, unlike its 8-bit twin. */
	png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
	uint8_t *pixels = calloc(area, 2);
	if (pixels && png_image_finish_read(&png, NULL, pixels, 0, NULL)) {
		image = shrink(reader->show->arena, purpose, pixels, png.width, png.height);
	} else {
		setting_error(reader, setting, "\"%s\" cannot be decoded (%s); export it again as a PNG",
			path, pixels ? png.message : "out of memory");
	}
	png_image_free(&png);
	free(pixels);
	if (image.pixels && is_black(image)) {
		setting_warning(reader, setting, "\"%s\" %s", path, purpose->when_empty);
	}
	return image;
}

static const struct cached_image *load(struct reader *reader, const config_setting_t *setting,
	const struct purpose *purpose, FILE *file, const char *path) {
	char buffer[PATH_MAX];
	const char *absolute = realpath(path, buffer) ? buffer : path;
	for (size_t i = 0; i < reader->image_count; i++) {
		if (reader->images[i].purpose == purpose && strcmp(reader->images[i].path, absolute) == 0) {
			return &reader->images[i];
		}
	}
	if (reader->image_count == LIMIT_IMAGES) {
		setting_error(reader, setting, "too many images; keep to %d", LIMIT_IMAGES);
		return NULL;
	}
	reader->images =
		arena_grow(reader->scratch, reader->images, reader->image_count, sizeof(*reader->images));
	struct cached_image *cached = &reader->images[reader->image_count++];
	cached->path = arena_strdup(reader->show->arena, absolute);
	cached->purpose = purpose;
	cached->image = decode(reader, setting, purpose, file, path);
	return cached;
}

static void read_for(struct reader *reader, const config_setting_t *setting,
	const struct purpose *purpose, struct image *image, const char **absolute) {
	const char *name = value_text(reader, setting, "the path of a PNG, or \"\" for none");
	if (!name) {
		return;
	}
	if (!*name) {
		*image = (struct image){0};
		*absolute = "";
		return;
	}
	struct location location = setting_location(setting);
	bool in_file = location.line > 0;
	const char *path = text_resolve_path(reader->scratch, in_file ? location.file : NULL, name);
	report_file(&reader->report, path);
	const char *problem;
	FILE *file = text_open_regular(path, &problem);
	if (!file) {
		setting_error(reader, setting, "cannot read \"%s\": %s; %s", path, problem,
			text_advice(reader->scratch, path,
				in_file ? "name a PNG, relative to this file"
						: "name a PNG, relative to the working directory"));
		return;
	}
	const struct cached_image *cached = load(reader, setting, purpose, file, path);
	fclose(file);
	if (cached) {
		*image = cached->image;
		*absolute = cached->path;
	}
}

void read_image(struct reader *reader, const config_setting_t *setting, struct preset *preset) {
	read_for(reader, setting, &for_preset, &preset->assets.image, &preset->image_path);
}

void read_mask_image(struct reader *reader, const config_setting_t *setting, struct image *image,
	const char **path) {
	read_for(reader, setting, &for_screen, image, path);
}
