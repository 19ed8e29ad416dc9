/* The table of a device profile's settings. */
#include "show/sections/device_profile.h"

#include "show/sections/controls.h"
#include "show/sections/sections.h"
#include "show/values/device_names.h"

struct profile_settings {
	struct device_profile profile;
	enum takeover takeover;
};

/* Gives the new takeover to a copy of the inherited bindings, which the parent still uses. */
static void apply_takeover(struct reader *reader, const config_setting_t *setting, void *object) {
	(void)setting;
	struct profile_settings *settings = object;
	struct device_profile *profile = &settings->profile;
	struct binding *copies = arena_alloc(reader->arena, profile->binding_count, sizeof(*copies));
	for (size_t i = 0; i < profile->binding_count; i++) {
		copies[i] = profile->bindings[i];
		copies[i].takeover = binding_slides(&copies[i]) ? settings->takeover : TAKEOVER_JUMP;
	}
	profile->bindings = copies;
}

static void read_controls(struct reader *reader, const config_setting_t *setting, void *field) {
	struct profile_settings *settings = field;
	if (setting) {
		settings->profile.bindings =
			controls_read(reader, setting, (struct binding_context){.takeover = settings->takeover},
				&settings->profile.binding_count);
	}
}

static void print_controls(struct printer *printer, const void *field) {
	const struct profile_settings *settings = field;
	controls_print(printer, settings->profile.bindings, settings->profile.binding_count);
}

static bool has_port(const void *object) {
	return ((const struct profile_settings *)object)->profile.port != ANY_PORT;
}

static const struct setting_spec specs[] = {
	{"from", SETTING_TEXT, "A built-in profile that supplies the keys left out.",
		.example = "\"nanokontrol2\""},
	{"name", SETTING_TEXT,
		"Part of the device's name, or a list of such. Your own profiles come first, and then the "
		"longest match, which is the only one used.",
		MEMBER(struct profile_settings, profile.names), .read = device_names_read,
		.print = device_names_print, .print_order = 1, .same_line = true},
	{"type", SETTING_CHOICE,
		"A device that no profile names gets each nameless profile that has its type, or no type, "
		"and one of its controls.",
		FIELD(struct profile_settings, profile.type),
		.choices = PARAM_CHOICES("any", "keyboard", "mouse", "touch_screen", "gamepad")},
	{"port", SETTING_INTEGER, "The one port of a MIDI device that the profile is for.",
		FIELD(struct profile_settings, profile.port), .max = 253, .default_text = "any",
		.print_if = has_port, .print_order = 2, .same_line = true},
	{"ignore", SETTING_TEXT, "Parts of the names of ports that are not to be opened.",
		MEMBER(struct profile_settings, profile.ignored_ports), .read = device_names_read,
		.print = device_names_print, .print_order = 1, .same_line = true},
	{"takeover", SETTING_CHOICE, "The takeover of those knobs that name none.",
		FIELD(struct profile_settings, takeover), .choices = takeover_names,
		.check = apply_takeover, .unprinted = true},
	{"controls", SETTING_LIST, "The device's bindings.", .section = &binding_section,
		.read = read_controls, .print = print_controls, .print_order = 2},
	{"lamps", SETTING_LIST, "The device's LEDs.", MEMBER(struct profile_settings, profile),
		.section = &led_section, .print_order = 2},
};

const struct section device_profile_section = {
	.path = "devices.NAME",
	.help = "A profile, which says what a device does when it is plugged in.",
	.example = "mine = { name = \"Teensy\"; controls = ( ... ); };",
	SPECS(specs),
};

struct device_profile device_profile_read(
	struct reader *reader, const config_setting_t *group, const struct device_profile *parent) {
	struct profile_settings settings = {
		.profile = parent ? *parent : (struct device_profile){.port = ANY_PORT}};
	settings.profile.name = arena_strdup(reader->arena, config_setting_name(group));
	section_read(reader, &device_profile_section, group, &settings);
	return settings.profile;
}

void device_profile_print(struct printer *printer, const struct device_profile *profile) {
	section_print(
		printer, &device_profile_section, &(struct profile_settings){.profile = *profile});
}
