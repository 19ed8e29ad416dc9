/* Reads and prints shapes, from a table of the numbers that each kind has. */
#include "show/values/shapes.h"

#include "config/value.h"

#define EXAMPLE "( { circle = [0.5, 0.5, 300]; }, { box = [0.2, 0.8, 400, 100]; } )"
#define SIZE_MAX_PX 10000
#define FIELDS_MAX 4

#define PLACE(id) .name = #id, .max = 1
#define SIZE(id) .name = #id, .unit = "px", .min = 1, .max = SIZE_MAX_PX

static const char *const kinds[] = {[SHAPE_CIRCLE] = "circle", [SHAPE_BOX] = "box", NULL};

static const struct {
	const char *form;
	unsigned count;
	struct param fields[FIELDS_MAX];
} forms[] = {
	[SHAPE_CIRCLE] = {"[x, y, diameter]", 3, {{PLACE(x)}, {PLACE(y)}, {SIZE(diameter)}}},
	[SHAPE_BOX] = {"[x, y, width, height]", 4,
		{{PLACE(x)}, {PLACE(y)}, {SIZE(width)}, {SIZE(height)}}},
};

static void read_shape(struct reader *reader, const config_setting_t *group, struct shape *shape) {
	if (!value_is_group(reader, group, EXAMPLE) || !value_check_keys(reader, group, kinds)) {
		return;
	}
	if (setting_count(group) != 1) {
		setting_error(reader, group, "each { } holds one circle or one box; write " EXAMPLE);
		return;
	}
	const config_setting_t *list = config_setting_get_elem(group, 0);
	enum shape_kind kind = (enum shape_kind)value_find(kinds, config_setting_name(list));
	unsigned count = forms[kind].count;
	if (!value_is_list(reader, list, forms[kind].form)) {
		return;
	}
	if (setting_count(list) != count) {
		setting_error(reader, list, "a %s needs %u numbers, not %u; write %s", kinds[kind], count,
			setting_count(list), forms[kind].form);
		return;
	}
	double values[FIELDS_MAX] = {0};
	for (unsigned i = 0; i < count; i++) {
		value_number(reader, config_setting_get_elem(list, i), &forms[kind].fields[i], &values[i]);
	}
	*shape = (struct shape){kind, values[0], values[1], values[2], values[count - 1]};
}

void shapes_read(struct reader *reader, const config_setting_t *setting, struct assets *assets) {
	const char *text = config_setting_get_string(setting);
	if (text && !*text) {
		assets->shape_count = 0;
		return;
	}
	if (!value_is_list(reader, setting, EXAMPLE)) {
		return;
	}
	if (setting_count(setting) > SHAPES_MAX) {
		setting_error(reader, setting,
			"%u shapes are too many; keep to %d, or draw them in an image", setting_count(setting),
			SHAPES_MAX);
		return;
	}
	assets->shape_count = setting_count(setting);
	for (unsigned i = 0; i < assets->shape_count; i++) {
		read_shape(reader, config_setting_get_elem(setting, i), &assets->shapes[i]);
	}
}

void shapes_print(struct printer *printer, const struct assets *assets) {
	struct printer list = printer_open(printer, PRINT_INLINE_LIST);
	for (size_t i = 0; i < assets->shape_count; i++) {
		const struct shape *shape = &assets->shapes[i];
		struct printer group = printer_open(&list, PRINT_INLINE_GROUP);
		print_numbers(printer_key(&group, kinds[shape->kind]),
			(double[]){shape->x, shape->y, shape->width, shape->height}, forms[shape->kind].count);
		printer_close(&group);
	}
	printer_close(&list);
}
