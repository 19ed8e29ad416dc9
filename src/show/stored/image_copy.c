/* Writes a show's images as grey PNG files, and makes its presets and masks name those. */
#include "show/stored/image_copy.h"

#include <errno.h>
#include <png.h>

#include "base/file.h"
#include "base/maths.h"
#include "display/projection.h"

/* A screen's mask is `inverted`, because its file is black where the picture is hidden. */
static const char *save_copy(
	struct arena *arena, const struct image *image, bool inverted, const char *folder) {
	size_t area = (size_t)image->width * (size_t)image->height;
	uint8_t *grey = arena_alloc(arena, area, 1);
	uint64_t hash = (uint64_t)image->width;
	for (size_t i = 0; i < area; i++) {
		grey[i] = inverted ? UINT8_MAX - image->pixels[i] : image->pixels[i];
		hash = random_bits(hash, grey[i]);
	}
	png_image png = {
		.version = PNG_IMAGE_VERSION,
		.width = (png_uint_32)image->width,
		.height = (png_uint_32)image->height,
		.format = PNG_FORMAT_GRAY,
	};
	png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
	void *bytes = arena_alloc(arena, size, 1);
	if (!png_image_write_to_memory(&png, bytes, &size, 0, grey, 0, NULL)) {
		errno = ENOMEM;
		return NULL;
	}
	const char *path = arena_printf(arena, "%s/%016jx.png", folder, (uintmax_t)hash);
	return file_save(path, bytes, size) ? path : NULL;
}

bool preset_copy_image(struct arena *arena, struct preset *preset, const char *folder) {
	if (preset->assets.image.pixels) {
		preset->image_path = save_copy(arena, &preset->assets.image, false, folder);
	}
	return preset->image_path != NULL;
}

static bool copy_mask(
	struct arena *arena, const struct projection **projection, const char *folder) {
	if (!*projection || !(*projection)->mask.pixels) {
		return true;
	}
	struct projection *copy = arena_alloc(arena, 1, sizeof(*copy));
	*copy = **projection;
	copy->mask_path = save_copy(arena, &copy->mask, true, folder);
	*projection = copy;
	return copy->mask_path != NULL;
}

static bool copy_masks(struct arena *arena, struct display_config *display, const char *folder) {
	struct screen_config *screens =
		arena_alloc(arena, (size_t)display->screen_count, sizeof(*screens));
	for (int i = 0; i < display->screen_count; i++) {
		screens[i] = display->screens[i];
		if (!copy_mask(arena, &screens[i].projection, folder)) {
			return false;
		}
	}
	display->screens = screens;
	return copy_mask(arena, &display->projection, folder);
}

/* The path of the copy that one of the first `count` presets has of these pixels, or NULL. */
static const char *find_copy(const struct preset *presets, size_t count, const uint8_t *pixels) {
	for (size_t i = 0; pixels && i < count; i++) {
		if (presets[i].assets.image.pixels == pixels) {
			return presets[i].image_path;
		}
	}
	return NULL;
}

const struct show *show_copy_images(
	struct arena *arena, const struct show *show, const char *folder) {
	size_t count = show->all_preset_count;
	struct preset *presets = arena_alloc(arena, count, sizeof(*presets));
	const struct preset **list = arena_alloc(arena, count, sizeof(const struct preset *));
	for (size_t i = 0; i < count; i++) {
		presets[i] = *show->all_presets[i];
		list[i] = &presets[i];
		const char *shared = find_copy(presets, i, presets[i].assets.image.pixels);
		if (shared) {
			presets[i].image_path = shared;
		} else if (!preset_copy_image(arena, &presets[i], folder)) {
			return NULL;
		}
	}
	struct show *copy = arena_alloc(arena, 1, sizeof(*copy));
	*copy = *show;
	copy->all_presets = list;
	return copy_masks(arena, &copy->display, folder) ? copy : NULL;
}
