/* The table of a device profile's settings. */
#include "show/devices.h"
#include "show/sections/binding.h"
#include "show/sections/sections.h"
#include "show/values/device_names.h"

/* Gives the new takeover to a copy of the inherited bindings, which the parent still uses. */
static void apply_takeover(struct reader *reader, const config_setting_t *setting, void *object) {
	(void)setting;
	struct device_profile *profile = object;
	struct binding *copies = arena_alloc(reader->arena, profile->binding_count, sizeof(*copies));
	for (size_t i = 0; i < profile->binding_count; i++) {
		copies[i] = profile->bindings[i];
		copies[i].takeover = binding_slides(&copies[i]) ? profile->takeover : TAKEOVER_JUMP;
	}
	profile->bindings = copies;
}

static void read_controls(struct reader *reader, const config_setting_t *setting, void *field) {
	struct device_profile *profile = field;
	if (setting) {
		profile->bindings = controls_read(reader, setting,
			(struct binding_context){.takeover = profile->takeover}, &profile->binding_count);
	}
}

static bool has_port(const void *object) {
	return ((const struct device_profile *)object)->port != ANY_PORT;
}

static const struct setting_spec specs[] = {
	{"from", SETTING_TEXT, "A built-in profile that supplies the keys left out.",
		.example = "\"nanokontrol2\""},
	{"name", SETTING_TEXT,
		"Part of the device's name, or a list of such. Your own profiles come first, and then the "
		"longest match, which is the only one used.",
		MEMBER(struct device_profile, names), .read = device_names_read,
		.print = device_names_print, .print_order = 1, .same_line = true},
	{"type", SETTING_CHOICE,
		"A device that no profile names gets each nameless profile that has its type, or no type, "
		"and one of its controls.",
		FIELD(struct device_profile, type),
		.choices = PARAM_CHOICES("any", "keyboard", "mouse", "touch_screen", "gamepad")},
	{"port", SETTING_INTEGER, "The one port of a MIDI device that the profile is for.",
		FIELD(struct device_profile, port), .max = 253, .default_text = "any", .print_if = has_port,
		.print_order = 2, .same_line = true},
	{"ignore", SETTING_TEXT, "Parts of the names of ports that are not to be opened.",
		MEMBER(struct device_profile, ignored_ports), .read = device_names_read,
		.print = device_names_print, .print_order = 1, .same_line = true},
	{"takeover", SETTING_CHOICE, "The takeover of those knobs that name none.",
		FIELD(struct device_profile, takeover), .choices = takeover_names, .check = apply_takeover,
		.unprinted = true},
	{"controls", SETTING_LIST, "The device's bindings.", .section = &binding_section,
		.read = read_controls, ITEMS(struct device_profile, bindings, binding_count),
		.print_order = 2},
	{"lamps", SETTING_LIST, "The device's LEDs.", ITEMS(struct device_profile, leds, led_count),
		.section = &led_section, .print_order = 2},
};

const struct section device_profile_section = {
	.path = "devices.NAME",
	.help = "A profile, which says what a device does when it is plugged in.",
	.example = "mine = { name = \"Teensy\"; controls = ( ... ); };",
	SPECS(specs),
};
