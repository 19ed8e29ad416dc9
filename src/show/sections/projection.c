/* The settings that fit a screen's picture to its wall: mirror, keystone, mask and levels. */
#include <strings.h>

#include "display/projection.h"
#include "show/sections/sections.h"
#include "show/values/image.h"

/* The most of the picture's width or height that two opposite sides may hide together. */
#define HIDDEN_MAX 0.95
#define GAMMA_MIN 1
#define GAMMA_MAX 4

static void read_corner(struct reader *reader, const config_setting_t *setting, void *field) {
	if (!setting) {
		return;
	}
	const char *name = config_setting_name(setting);
	if (!config_setting_is_list(setting) || setting_count(setting) != 2) {
		setting_error(reader, setting,
			"%s needs two numbers; write [x, y], from [0, 0] at the screen's top left to [1, 1]",
			name);
		return;
	}
	struct param param = setting_spec_param(section_find(&keystone_section, name));
	double *place = field;
	value_range(reader, setting, &param, &place[0], &place[1]);
}

#define CORNER(key, corner, home) \
	{ \
		key, SETTING_PAIR, "Where this corner of the picture goes, as [x, y].", \
			FIELD(struct keystone, corners[corner]), \
			.min = -CORNER_REACH, .max = 1 + CORNER_REACH, .default_text = (home), \
			.read = read_corner \
	}

static const struct setting_spec keystone_specs[] = {
	CORNER("top_left", CORNER_TOP_LEFT, "[0, 0]"),
	CORNER("top_right", CORNER_TOP_RIGHT, "[1, 0]"),
	CORNER("bottom_right", CORNER_BOTTOM_RIGHT, "[1, 1]"),
	CORNER("bottom_left", CORNER_BOTTOM_LEFT, "[0, 1]"),
};

/* A corner that is left out goes to the screen's own corner, and is not inherited. */
static void read_keystone(struct reader *reader, const config_setting_t *setting, void *field) {
	size_t errors = reader->report.errors;
	struct keystone keystone = projection_plain.keystone;
	if (!section_read(reader, &keystone_section, setting, &keystone) ||
		reader->report.errors > errors) {
		return;
	}
	if (!keystone_is_usable(&keystone)) {
		setting_error(reader, setting,
			"these corners fold the picture or squash it flat; give each as a place on the "
			"screen, as in top_right = [0.98, 0.01], or use `throng align`");
		return;
	}
	*(struct keystone *)field = keystone;
}

const struct section keystone_section = {
	.path = "display.keystone",
	.help = "Moves the picture's corners, and puts it in true perspective between them. Each "
			"corner is [x, y], from [0, 0] at the screen's top left to [1, 1].",
	.example = "keystone = { top_left = [0.02, 0]; };",
	SPECS(keystone_specs),
	.read = read_keystone,
};

#define SIDE(key, side) \
	{ \
		key, SETTING_NUMBER, "The share of the picture that is hidden at the " key ".", \
			ELEMENT(side), .max = HIDDEN_MAX, .same_line = true \
	}

static const struct setting_spec side_specs[] = {
	SIDE("left", SIDE_LEFT),
	SIDE("top", SIDE_TOP),
	SIDE("right", SIDE_RIGHT),
	SIDE("bottom", SIDE_BOTTOM),
};

static const struct section sides_section = {.layout = PRINT_INLINE_GROUP, SPECS(side_specs)};

static const struct param feather_param = {"feather", .max = HIDDEN_MAX};

static void read_feather(struct reader *reader, const config_setting_t *setting, void *field) {
	double *sides = field;
	if (setting && config_setting_is_group(setting)) {
		section_read(reader, &sides_section, setting, sides);
	} else if (value_number(reader, setting, &feather_param, &sides[0])) {
		sides[1] = sides[2] = sides[3] = sides[0];
	}
}

static void print_feather(struct printer *printer, const void *field) {
	section_print(printer, &sides_section, field);
}

static void read_mask_image(struct reader *reader, const config_setting_t *setting, void *field) {
	struct projection *projection = field;
	image_read(reader, setting, IMAGE_FOR_SCREEN_MASK, &projection->mask, &projection->mask_path);
}

static void print_mask_image(struct printer *printer, const void *field) {
	const struct projection *projection = field;
	print_string(printer, projection->mask_path ? projection->mask_path : "");
}

static const struct setting_spec mask_specs[] = {
	{.kind = SETTING_INCLUDE, GROUP_FIELD(struct projection, hidden), .section = &sides_section},
	{NULL, SETTING_NUMBER,
		"The share over which the picture then fades in: one number, or a group with the four "
		"sides.",
		MEMBER(struct projection, feather), .param = &feather_param, .read = read_feather,
		.print = print_feather},
	{"image", SETTING_TEXT, "An image file, whose dark parts are hidden.",
		.example = "\"arch.png\"", .read = read_mask_image, .print = print_mask_image},
};

static const struct section mask_section = {
	.path = "display.mask",
	.help =
		"Hides parts of the picture. `mask = \"arch.png\"` is short for a mask with only an image.",
	.example = "mask = { left = 0.05; }; or mask = \"arch.png\";",
	SPECS(mask_specs),
};

static void read_mask(struct reader *reader, const config_setting_t *setting, void *field) {
	struct projection *projection = field;
	if (!setting) {
		return;
	}
	/* A screen's mask replaces the whole of the one that it inherits. */
	for (int side = 0; side < SIDE_COUNT; side++) {
		projection->hidden[side] = projection->feather[side] = 0;
	}
	projection->mask = (struct image){0};
	projection->mask_path = NULL;
	if (setting_string(setting)) {
		read_mask_image(reader, setting, projection);
	} else {
		section_read(reader, &mask_section, setting, projection);
	}
	for (int side = SIDE_LEFT; side <= SIDE_TOP; side++) {
		if (projection->hidden[side] + projection->hidden[side + 2] > HIDDEN_MAX) {
			setting_error(reader, setting,
				"%s and %s leave no picture between them; each is the share that is hidden on "
				"its side, so keep their sum within %g",
				side_names[side], side_names[side + 2], HIDDEN_MAX);
		}
	}
}

static void read_gamma(struct reader *reader, const config_setting_t *setting, void *field) {
	static const struct param gamma_param = {
		"gamma", "the display's own: higher is brighter", .min = GAMMA_MIN, .max = GAMMA_MAX};
	double *gamma = field;
	if (setting_string(setting) && strcasecmp(setting_string(setting), "srgb") == 0) {
		*gamma = 0;
	} else if (value_number(reader, setting, &gamma_param, gamma) && *gamma < 1.5) {
		setting_warning(reader, setting,
			"gamma = %g will be very dark, since it is the display's own gamma and not a "
			"correction; most have 2.2",
			*gamma);
	}
}

static void print_gamma(struct printer *printer, const void *field) {
	const double *gamma = field;
	if (*gamma > 0) {
		print_number(printer, *gamma);
	} else {
		print_string(printer, "srgb");
	}
}

static const struct setting_spec specs[] = {
	{"mirror", SETTING_SWITCH,
		"Swaps left and right, for rear projection. With `rotate = 180`, it swaps top and bottom.",
		FIELD(struct projection, mirror)},
	{"keystone", SETTING_GROUP, FIELD(struct projection, keystone), .section = &keystone_section},
	{"mask", SETTING_GROUP, WHOLE_OBJECT, .section = &mask_section, .read = read_mask},
	{"gamma", SETTING_NUMBER,
		"The display's own gamma, such as 2.2, or \"srgb\". Higher makes the picture brighter.",
		MEMBER(struct projection, gamma), .min = GAMMA_MIN, .max = GAMMA_MAX,
		.default_text = "\"srgb\"", .read = read_gamma, .print = print_gamma},
	{"black_level", SETTING_NUMBER,
		"The share of the signal at which black is sent, for a display that crushes shadows.",
		FIELD(struct projection, black_level), .max = 0.5},
	{"brightness", SETTING_NUMBER, "The share of the light that this screen gives.",
		FIELD(struct projection, brightness), .max = 1, .initial = 1},
};

/* A group that changes the inherited projection gets a copy of it. */
static void read_projection(struct reader *reader, const config_setting_t *setting, void *field) {
	const struct projection **projection = field;
	if (section_is_written(&projection_section, setting)) {
		struct projection *copy = arena_alloc(reader->arena, 1, sizeof(*copy));
		*copy = *projection ? **projection : projection_plain;
		section_read_pass(reader, &projection_section, setting, copy, 0);
		*projection = copy;
	}
}

static void print_projection(struct printer *printer, const void *field) {
	const struct projection *projection = *(const struct projection *const *)field;
	if (projection) {
		section_print_members(printer, &projection_section, projection);
	}
}

const struct section projection_section = {
	SPECS(specs),
	.read = read_projection,
	.print = print_projection,
};
