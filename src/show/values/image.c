/* Finds an image file, has it decoded, and converts it to a grey mask for its use. */
#include "show/values/image.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "config/path.h"
#include "config/text.h"
#include "config/value.h"
#include "display/projection.h"
#include "show/decoder.h"
#include "show/load_state.h"

#define GAMMA 2.2f
#define HALF 128
#define QUARTER 64
/* A pixel whose channels differ by this much has a colour. */
#define COLOURED 48
/* A dark logo may have coloured accents in up to this share of its area. */
#define ACCENT_SHARE_MAX (1.0 / 3)
/* A logo that covers this share of the image is a solid badge, whose colours are not accents. */
#define BADGE_COVER_MIN 0.75

/* How an image is converted for one use. */
struct purpose {
	int side_max;
	bool counts_dark; /* its opaque dark parts are what matter, rather than its bright ones */
	/* A shape on transparency that is darker than this counts as if it were white. */
	int dark_below;
	const char *when_empty;
};

#define NOTHING_BRIGHT \
	"has no bright parts, so it does nothing; draw the shape in white, or on transparency"

static const struct purpose purposes[] = {
	[IMAGE_FOR_FOOD] = {IMAGE_SIDE_MAX, false, QUARTER, NOTHING_BRIGHT},
	/* Boids avoid only what is at least half bright. */
	[IMAGE_FOR_OBSTACLES] = {IMAGE_SIDE_MAX, false, HALF, NOTHING_BRIGHT},
	[IMAGE_FOR_SCREEN_MASK] = {MASK_SIDE_MAX, true, 0,
		"has no dark parts, so it hides nothing; paint what is to be hidden black"},
};

struct cached_image {
	const struct purpose *purpose;
	const char *path;
	struct image image; /* without pixels if the file was refused */
};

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

static struct image to_mask(
	struct arena *arena, const struct purpose *purpose, uint8_t *rgba, struct rgba_size size) {
	size_t count = (size_t)size.width * size.height;
	make_grey(rgba, count);
	bool as_white = is_dark_on_transparency(rgba, count, purpose->dark_below);
	uint8_t *mask = arena_alloc(arena, count, 1);
	for (size_t i = 0; i < count; i++) {
		int grey = as_white ? UINT8_MAX : rgba[4 * i];
		int weight = purpose->counts_dark ? UINT8_MAX - grey : grey;
		mask[i] = (uint8_t)((weight * rgba[4 * i + 3] + UINT8_MAX / 2) / UINT8_MAX);
	}
	return (struct image){mask, (int)size.width, (int)size.height};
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
	/* The load has failed already, and each further image might take as long again. */
	if (load_state(reader)->image_timed_out) {
		return (struct image){0};
	}
	struct decoded_image decoded = decoder_run(
		reader->scratch, fileno(file), purpose->side_max, LIMIT_IMAGE_DECODE_S * NS_PER_SECOND);
	if (!decoded.rgba) {
		load_state(reader)->image_timed_out = decoded.timed_out;
		setting_error(reader, setting, "\"%s\" %s", path, decoded.problem);
		return (struct image){0};
	}
	struct image image = to_mask(reader->arena, purpose, decoded.rgba, decoded.size);
	free(decoded.rgba);
	if (is_black(image)) {
		setting_warning(reader, setting, "\"%s\" %s", path, purpose->when_empty);
	}
	return image;
}

static const struct cached_image *load_cached(struct reader *reader,
	const config_setting_t *setting, const struct purpose *purpose, FILE *file, const char *path) {
	struct load_state *state = load_state(reader);
	char buffer[PATH_MAX];
	const char *absolute = realpath(path, buffer) ? buffer : path;
	for (size_t i = 0; i < state->image_count; i++) {
		if (state->images[i].purpose == purpose && strcmp(state->images[i].path, absolute) == 0) {
			return &state->images[i];
		}
	}
	if (state->image_count == LIMIT_IMAGES) {
		setting_error(reader, setting, "too many images; keep to %d", LIMIT_IMAGES);
		return NULL;
	}
	state->images =
		arena_grow(reader->scratch, state->images, state->image_count, sizeof(*state->images));
	struct cached_image *cached = &state->images[state->image_count++];
	cached->path = arena_strdup(reader->arena, absolute);
	cached->purpose = purpose;
	cached->image = decode(reader, setting, purpose, file, path);
	return cached;
}

void image_read(struct reader *reader, const config_setting_t *setting, enum image_use use,
	struct image *image, const char **absolute) {
	const char *name = value_text(reader, setting, "the path of an image, or \"\" for none");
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
	const char *path = path_resolve(reader->scratch, in_file ? location.file : NULL, name);
	report_file(&reader->report, path);
	const char *problem;
	FILE *file = text_open_regular(path, &problem);
	if (!file) {
		path_watch_missing(&reader->report, path);
		setting_error(reader, setting, "cannot read \"%s\": %s; %s", path, problem,
			text_advice(reader->scratch, path,
				in_file ? "name an image, relative to this file"
						: "name an image, relative to the working directory"));
		return;
	}
	const struct cached_image *cached = load_cached(reader, setting, &purposes[use], file, path);
	fclose(file);
	if (cached) {
		*image = cached->image;
		*absolute = cached->path;
	}
}
