#include "show/projection.h"

#include <strings.h>

#include "show/printer.h"

/* Of the picture's width or height, for two opposite sides together. */
#define HIDDEN_MAX 0.95

static const char *const projection_keys[] = {PROJECTION_KEYS, NULL};
static const char *const mask_keys[] = {"left", "top", "right", "bottom", "feather", "image", NULL};

static const struct param mirror = {.name = "mirror", .kind = PARAM_SWITCH};
static const struct param black_level = {.name = "black_level", .max = 0.5};
static const struct param brightness = {.name = "brightness", .max = 1};

static bool read_corner(struct reader *reader, const config_setting_t *setting, double place[2]) {
	const char *name = config_setting_name(setting);
	if (config_setting_type(setting) != CONFIG_TYPE_LIST || setting_count(setting) != 2) {
		setting_error(reader, setting,
			"%s needs two numbers; write [x, y], from [0, 0] at the screen's top left to [1, 1]",
			name);
		return false;
	}
	const struct param share = {.name = name, .min = -CORNER_REACH, .max = 1 + CORNER_REACH};
	return value_range(reader, setting, &share, &place[0], &place[1]);
}

bool read_keystone(
	struct reader *reader, const config_setting_t *setting, struct keystone *keystone) {
	if (!value_is_group(reader, setting, "keystone = { top_left = [0.02, 0]; };")) {
		return false;
	}
	struct keystone read = projection_plain.keystone;
	bool valid = value_check_keys(reader, setting, corner_names);
	for (int i = 0; i < CORNER_COUNT; i++) {
		const config_setting_t *corner = config_setting_get_member(setting, corner_names[i]);
		valid &= !corner || read_corner(reader, corner, read.corners[i]);
	}
	if (valid && !keystone_is_usable(&read)) {
		setting_error(reader, setting,
			"these corners fold the picture or squash it flat; give each as a place on the "
			"screen, as in top_right = [0.98, 0.01], or use `throng align`");
		return false;
	}
	*keystone = valid ? read : *keystone;
	return valid;
}

static void read_sides(struct reader *reader, const config_setting_t *group, double sides[]) {
	for (int side = 0; side < SIDE_COUNT; side++) {
		value_member(reader, group, &(struct param){.name = side_names[side], .max = HIDDEN_MAX},
			&sides[side]);
	}
}

static void read_feather(struct reader *reader, const config_setting_t *setting, double sides[]) {
	static const struct param feather = {.name = "feather", .max = HIDDEN_MAX};
	if (setting && config_setting_is_group(setting)) {
		value_check_keys(reader, setting, side_names);
		read_sides(reader, setting, sides);
	} else if (value_number(reader, setting, &feather, &sides[0])) {
		sides[1] = sides[2] = sides[3] = sides[0];
	}
}

/* A screen's mask replaces the whole of the display's. */
static void read_mask(
	struct reader *reader, const config_setting_t *setting, struct projection *projection) {
	struct projection read = {0};
	bool is_path = config_setting_type(setting) == CONFIG_TYPE_STRING;
	if (!is_path &&
		value_is_group(reader, setting, "mask = { left = 0.05; }; or mask = \"arch.png\";")) {
		value_check_keys(reader, setting, mask_keys);
		read_sides(reader, setting, read.hidden);
		read_feather(reader, config_setting_get_member(setting, "feather"), read.feather);
	}
	read_mask_image(reader, is_path ? setting : config_setting_get_member(setting, "image"),
		&read.mask, &read.mask_path);
	for (int side = 0; side < SIDE_COUNT; side++) {
		if (side < 2 && read.hidden[side] + read.hidden[side + 2] > HIDDEN_MAX) {
			setting_error(reader, setting,
				"%s and %s leave no picture between them; each is the share that is hidden on "
				"its side, so keep their sum within %g",
				side_names[side], side_names[side + 2], HIDDEN_MAX);
		}
		projection->hidden[side] = read.hidden[side];
		projection->feather[side] = read.feather[side];
	}
	projection->mask = read.mask;
	projection->mask_path = read.mask_path;
}

static void read_gamma(struct reader *reader, const config_setting_t *setting, double *gamma) {
	static const struct param param = {
		.name = "gamma", .unit = "the display's own: higher is brighter", .min = 1, .max = 4};
	const char *text = setting ? config_setting_get_string(setting) : NULL;
	if (text && strcasecmp(text, "srgb") == 0) {
		*gamma = 0;
	} else if (value_number(reader, setting, &param, gamma) && *gamma < 1.5) {
		setting_warning(reader, setting,
			"gamma = %g will be very dark, since it is the display's own gamma and not a "
			"correction; most have 2.2",
			*gamma);
	}
}

const struct projection *read_projection(
	struct reader *reader, const config_setting_t *group, const struct projection *inherited) {
	bool written = false;
	for (const char *const *key = projection_keys; *key; key++) {
		written |= config_setting_get_member(group, *key) != NULL;
	}
	if (!written) {
		return inherited;
	}
	struct projection *projection = arena_alloc(reader->show->arena, 1, sizeof(*projection));
	*projection = inherited ? *inherited : projection_plain;
	double mirrored = projection->mirror;
	value_member(reader, group, &mirror, &mirrored);
	projection->mirror = mirrored != 0;
	read_keystone(reader, config_setting_get_member(group, "keystone"), &projection->keystone);
	const config_setting_t *mask = config_setting_get_member(group, "mask");
	if (mask) {
		read_mask(reader, mask, projection);
	}
	read_gamma(reader, config_setting_get_member(group, "gamma"), &projection->gamma);
	value_member(reader, group, &black_level, &projection->black_level);
	value_member(reader, group, &brightness, &projection->brightness);
	return projection;
}

void print_keystone(
	FILE *file, const char *indent, const char *key, const struct keystone *keystone) {
	fprintf(file, "%s%s = {\n", indent, key);
	for (int i = 0; i < CORNER_COUNT; i++) {
		fprintf(file, "%s  %s = ", indent, corner_names[i]);
		print_range(file, &(struct param){0}, keystone->corners[i][0], keystone->corners[i][1]);
		fputs(";\n", file);
	}
	fprintf(file, "%s};\n", indent);
}

static void print_sides(FILE *file, const double sides[SIDE_COUNT]) {
	for (int side = 0; side < SIDE_COUNT; side++) {
		fprintf(file, " %s = ", side_names[side]);
		print_number(file, sides[side]);
		fputc(';', file);
	}
}

static void print_level(FILE *file, const char *indent, const char *key, double value) {
	fprintf(file, "%s%s = ", indent, key);
	print_number(file, value);
	fputs(";\n", file);
}

void print_projection(FILE *file, const char *indent, const struct projection *projection) {
	if (!projection) {
		return;
	}
	fprintf(file, "%smirror = %s;\n", indent, projection->mirror ? "true" : "false");
	print_keystone(file, indent, "keystone", &projection->keystone);
	fprintf(file, "%smask = {\n%s ", indent, indent);
	print_sides(file, projection->hidden);
	fprintf(file, "\n%s  feather = {", indent);
	print_sides(file, projection->feather);
	fprintf(file, " };\n%s  image = ", indent);
	print_string(file, projection->mask_path ? projection->mask_path : "");
	fprintf(file, ";\n%s};\n", indent);
	if (projection->gamma > 0) {
		print_level(file, indent, "gamma", projection->gamma);
	} else {
		print_text_setting(file, indent, "gamma", "srgb");
	}
	print_level(file, indent, black_level.name, projection->black_level);
	print_level(file, indent, brightness.name, projection->brightness);
}
