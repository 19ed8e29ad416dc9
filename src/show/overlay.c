#include "show/overlay.h"

#include "show/printer.h"
#include "show/value.h"

static const char *const keys[] = {"show", "menu", "size", NULL};
static const struct param overlay_param = {.name = "overlay", .kind = PARAM_SWITCH};
static const struct param show_param = {.name = "show", .kind = PARAM_SWITCH};
static const struct param menu_param = {.name = "menu", .kind = PARAM_SWITCH};
static const struct param size_param = {.name = "size", .min = 0.5, .max = 1.5};

void read_overlay(struct reader *reader, const config_setting_t *setting) {
	double shown = 0, menu = 1, size = 1;
	if (setting && config_setting_is_group(setting)) {
		value_check_keys(reader, setting, keys);
		value_member(reader, setting, &show_param, &shown);
		value_member(reader, setting, &menu_param, &menu);
		value_member(reader, setting, &size_param, &size);
	} else {
		value_number(reader, setting, &overlay_param, &shown);
	}
	struct overlay_config *overlay = arena_alloc(reader->show->arena, 1, sizeof(*overlay));
	*overlay = (struct overlay_config){.shown = shown != 0, .menu = menu != 0, .size = size};
	reader->show->overlay = overlay;
}

void print_overlay(FILE *file, const struct show *show) {
	const struct overlay_config *overlay = show->overlay;
	fprintf(file, "overlay = { show = %s; menu = %s; size = ", overlay->shown ? "true" : "false",
		overlay->menu ? "true" : "false");
	print_number(file, overlay->size);
	fputs("; };\n", file);
}
