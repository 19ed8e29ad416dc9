/* Finds an image file, has it decoded, and converts it to a grey mask for its use. */
#include "show/values/image.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "config/path.h"
#include "config/text.h"
#include "config/value.h"
#include "display/projection.h"
#include "image/mask.h"
#include "show/load_state.h"

/* How an image is converted for one use. */
struct purpose {
	int side_max;
	struct mask_rule rule;
	const char *when_empty;
};

#define NOTHING_BRIGHT \
	"has no bright parts, so it does nothing; draw the shape in white, or on transparency"

static const struct purpose purposes[] = {
	[IMAGE_FOR_FOOD] = {IMAGE_SIDE_MAX, {.dark_below = 64}, NOTHING_BRIGHT},
	/* Boids avoid only what is at least half bright. */
	[IMAGE_FOR_OBSTACLES] = {IMAGE_SIDE_MAX, {.dark_below = 128}, NOTHING_BRIGHT},
	[IMAGE_FOR_SCREEN_MASK] = {MASK_SIDE_MAX, {.counts_dark = true},
		"has no dark parts, so it hides nothing; paint what is to be hidden black"},
};

struct cached_image {
	const struct purpose *purpose;
	const char *path;
	struct image image; /* without pixels if the file was refused */
};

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
	struct image image = mask_from_rgba(reader->arena, purpose->rule, decoded.rgba, decoded.size);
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
