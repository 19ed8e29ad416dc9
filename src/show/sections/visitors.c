/* The `visitors` group, for a show whose controllers the public can reach. */
#include "base/clock.h"
#include "show/load_state.h"
#include "show/sections/sections.h"
#include "show/values/device_names.h"

struct visitors_settings {
	double idle;
	struct devices_config devices;
};

static void read_barred(struct reader *reader, const config_setting_t *setting, void *field) {
	static const char *const switches[] = {"false", "true", "no", "yes", "none", "all", NULL};
	struct devices_config *devices = field;
	int index = setting_string(setting) ? value_find(switches, setting_string(setting)) : -1;
	devices->all_barred = index % 2 == 1;
	if (index < 0) {
		device_names_read(reader, setting, &devices->barred);
	}
}

static void print_barred(struct printer *printer, const void *field) {
	const struct devices_config *devices = field;
	if (devices->all_barred) {
		print_switch(printer, true);
	} else {
		device_names_print(printer, &devices->barred);
	}
}

static const struct setting_spec specs[] = {
	{"idle", SETTING_NUMBER,
		"The playlist waits while anybody plays. This long after the last touch, the knobs relax "
		"and it goes on. 0 turns that off.",
		FIELD(struct visitors_settings, idle), .unit = "s", .max = 86400, .initial = 60},
	{"barred", SETTING_OTHER,
		"The devices that have only a visitor's rights: `true` for all, or a list of parts of the "
		"names of devices or profiles.",
		MEMBER(struct visitors_settings, devices), .default_text = "none",
		.example = "[\"gamepad\"]", .read = read_barred, .print = print_barred},
	{"trusted", SETTING_TEXT, "Parts of the names of devices that are never barred.",
		MEMBER(struct visitors_settings, devices.trusted), .read = device_names_read,
		.print = device_names_print},
};

static void read_visitors(struct reader *reader, const config_setting_t *setting, void *field) {
	struct show *show = field;
	struct devices_config *devices = load_state(reader)->devices;
	if (setting) {
		struct visitors_settings settings = {.devices = *devices};
		section_set_defaults(&visitors_section, &settings);
		section_read(reader, &visitors_section, setting, &settings);
		show->idle = seconds_to_ns(settings.idle);
		*devices = settings.devices;
	}
}

static void print_visitors(struct printer *printer, const void *field) {
	const struct show *show = field;
	const struct devices_config *devices = show->devices;
	if (show->idle > 0 || devices->all_barred ||
		devices->barred.count + devices->trusted.count > 0) {
		section_print(printer, &visitors_section,
			&(struct visitors_settings){ns_to_seconds(show->idle), *devices});
	}
}

const struct section visitors_section = {
	.path = "visitors",
	.help = "Makes the controllers safe to leave with the public.",
	.example = "visitors = { idle = 60; barred = true; };",
	.layout = PRINT_INLINE_GROUP,
	SPECS(specs),
	.read = read_visitors,
	.print = print_visitors,
};
