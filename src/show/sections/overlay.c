/* The `overlay` setting: a group, or a switch that stands for its `show`. */
#include "show/sections/sections.h"
#include "show/show.h"

static const struct setting_spec specs[] = {
	{"show", SETTING_SWITCH, "Shows the overlay from the start.",
		FIELD(struct overlay_config, shown)},
	{"menu", SETTING_SWITCH, "Lets the Tab key open the menu, unless the playlist binds that key.",
		FIELD(struct overlay_config, menu), .initial = true},
	{"size", SETTING_NUMBER, "Scales the text. At 1 it is 20 pixels high at 1080p.",
		FIELD(struct overlay_config, size), .min = 0.5, .max = 1.5, .initial = 1},
};

static void read_overlay(struct reader *reader, const config_setting_t *setting, void *field) {
	struct overlay_config *overlay = field;
	double shown;
	if (setting && config_setting_is_group(setting)) {
		section_read(reader, &overlay_section, setting, overlay);
	} else if (value_number(
				   reader, setting, &(struct param){"overlay", .kind = PARAM_SWITCH}, &shown)) {
		overlay->shown = shown != 0;
	}
}

const struct section overlay_section = {
	.path = "overlay",
	.help = "The text over the picture, and its menu. `overlay = true` just shows it.",
	.layout = PRINT_INLINE_GROUP,
	SPECS(specs),
	.read = read_overlay,
};
