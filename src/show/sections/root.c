#include "show/sections/root.h"

#include "show/sections/audio.h"
#include "show/sections/controls.h"
#include "show/sections/devices.h"
#include "show/sections/display.h"
#include "show/sections/faders.h"
#include "show/sections/hours.h"
#include "show/sections/modulators.h"
#include "show/sections/osc.h"
#include "show/sections/overlay.h"
#include "show/sections/playback.h"
#include "show/sections/playlist.h"
#include "show/sections/preset.h"
#include "show/sections/presets.h"
#include "show/sections/presets_print.h"
#include "show/sections/schedule.h"
#include "show/sections/tempo.h"
#include "show/sections/version.h"
#include "show/sections/visitors.h"

static bool has_osc(const void *object) {
	return ((const struct show *)object)->osc.listen.port != 0;
}

/* A section may use what those above it have read. */
static const struct setting_spec specs[] = {
	{.kind = SETTING_INCLUDE, .section = &version_section},
	{"display", SETTING_GROUP, MEMBER(struct show, display), .section = &display_section,
		.read = display_setting_read, .print = display_setting_print},
	{"playback", SETTING_GROUP, .section = &playback_section, .read = playback_setting_read,
		.print = playback_setting_print},
	{"palettes", SETTING_GROUP,
		"Palettes of your own. Each is two or more colours, from the background to the densest "
		"part.",
		.example = "{ house = [\"#f4efe6\", \"#1b1b1e\"]; }", .read = palettes_setting_read},
	{"presets", SETTING_GROUP, "Presets of your own, by name, in any order.",
		.section = &preset_section, .read = presets_setting_read, .print = presets_setting_print},
	{"playlist", SETTING_LIST,
		"The entries, which play in a loop. It is the only setting that a playlist needs.",
		.section = &entry_section, .read = playlist_setting_read, .print = playlist_setting_print},
	{"hours", SETTING_GROUP, MEMBER(struct show, hours), .section = &hours_section,
		.read = hours_setting_read, .print = hours_setting_print},
	{"schedule", SETTING_LIST, "Other playlists, for certain times.", .section = &programme_section,
		.read = schedule_setting_read, .print = schedule_setting_print},
	{"macros", SETTING_GROUP, GROUP_FIELD(struct show, macros), .section = &macros_section},
	{"master", SETTING_GROUP, GROUP_FIELD(struct show, masters), .section = &master_section},
	{"tempo", SETTING_GROUP, .section = &tempo_section, .read = tempo_setting_read,
		.print = tempo_setting_print},
	{"audio", SETTING_GROUP, .section = &audio_section, .read = audio_setting_read,
		.print = audio_setting_print},
	{"modulators", SETTING_LIST, "Waves, triggers and followers of the sound that move targets.",
		.section = &modulator_section, .read = modulators_setting_read,
		.print = modulators_setting_print},
	{"controls", SETTING_LIST, "Bindings of controls to targets.", .section = &binding_section,
		.read = controls_setting_read, .print = controls_setting_print},
	{"devices", SETTING_GROUP, .section = &devices_section, .read = devices_setting_read,
		.print = devices_setting_print},
	{"visitors", SETTING_GROUP, .section = &visitors_section, .read = visitors_setting_read,
		.print = visitors_setting_print},
	{"osc", SETTING_GROUP, FIELD(struct show, osc), .section = &osc_section, .optional = true,
		.print_if = has_osc},
	{"overlay", SETTING_GROUP, MEMBER(struct show, overlay), .section = &overlay_section,
		.read = overlay_setting_read, .print = overlay_setting_print},
};

const struct section root_section = {
	.path = "",
	.help = "The top level of a playlist file.",
	SPECS(specs),
};
