/* The `visitors` group, for a show whose controllers the public can reach. */
#include "show/devices.h"
#include "show/sections/sections.h"
#include "show/values/device_names.h"

static void read_barred(struct reader *reader, const config_setting_t *setting, void *field) {
	static const char *const switches[] = {"false", "true", "no", "yes", "none", "all", NULL};
	struct visitors_config *visitors = field;
	int index = setting_string(setting) ? value_find(switches, setting_string(setting)) : -1;
	visitors->all_barred = index % 2 == 1;
	if (index < 0) {
		device_names_read(reader, setting, &visitors->barred);
	}
}

static void print_barred(struct printer *printer, const void *field) {
	const struct visitors_config *visitors = field;
	if (visitors->all_barred) {
		print_switch(printer, true);
	} else {
		device_names_print(printer, &visitors->barred);
	}
}

static const struct setting_spec specs[] = {
	{"idle", SETTING_NUMBER,
		"The playlist waits while anybody plays. This long after the last touch, the knobs relax "
		"and it goes on. 0 turns that off.",
		FIELD(struct visitors_config, idle), .unit = "s", .max = 86400, .initial = 60},
	{"barred", SETTING_OTHER,
		"The devices that have only a visitor's rights: `true` for all, or a list of parts of the "
		"names of devices or profiles.",
		.default_text = "none", .example = "[\"gamepad\"]", .read = read_barred,
		.print = print_barred},
	{"trusted", SETTING_TEXT, "Parts of the names of devices that are never barred.",
		MEMBER(struct visitors_config, trusted), .read = device_names_read,
		.print = device_names_print},
};

const struct section visitors_section = {
	.path = "visitors",
	.help = "Makes the controllers safe to leave with the public.",
	.example = "visitors = { idle = 60; barred = true; };",
	.layout = PRINT_INLINE_GROUP,
	SPECS(specs),
};
