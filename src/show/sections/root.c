/* The top level of a playlist, with one row for each section. */
#include "show/sections/controls.h"
#include "show/sections/playback.h"
#include "show/sections/playlist.h"
#include "show/sections/preset.h"
#include "show/sections/presets.h"
#include "show/sections/presets_print.h"
#include "show/sections/sections.h"
#include "show/sections/version.h"

/* A section may use what those above it have read. */
static const struct setting_spec specs[] = {
	{.kind = SETTING_INCLUDE, .section = &version_section},
	{"display", SETTING_GROUP, MEMBER(struct show, display), .section = &display_section},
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
	{"hours", SETTING_GROUP, MEMBER(struct show, hours), .section = &hours_section},
	{"schedule", SETTING_LIST, "Other playlists, for certain times.",
		.section = &programme_section},
	{"macros", SETTING_GROUP, GROUP_FIELD(struct show, macros), .section = &macros_section},
	{"master", SETTING_GROUP, GROUP_FIELD(struct show, masters), .section = &master_section},
	{"tempo", SETTING_GROUP, .section = &tempo_section},
	{"audio", SETTING_GROUP, .section = &audio_section},
	{"modulators", SETTING_LIST, "Waves, triggers and followers of the sound that move targets.",
		.section = &modulator_section},
	{"controls", SETTING_LIST, "Bindings of controls to targets.", .section = &binding_section,
		.read = controls_setting_read, .print = controls_setting_print},
	{"devices", SETTING_GROUP, .section = &devices_section},
	{"visitors", SETTING_GROUP, .section = &visitors_section},
	{"osc", SETTING_GROUP, FIELD(struct show, osc), .section = &osc_section, .optional = true},
	{"overlay", SETTING_GROUP, MEMBER(struct show, overlay), .section = &overlay_section},
};

const struct section root_section = {
	.path = "",
	.help = "The top level of a playlist file.",
	SPECS(specs),
};
