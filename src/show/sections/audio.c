/* The `audio` group. */
#include "show/sections/sections.h"
#include "show/signals.h"

static void read_device(struct reader *reader, const config_setting_t *setting, void *field) {
	const char *name = value_word(reader, setting, "device = \"hw:1\"");
	if (name && !*name) {
		setting_error(
			reader, setting, "device is empty; write \"default\", or a name from `arecord -L`");
	}
	*(const char **)field = name ? arena_strdup(reader->arena, name) : "default";
}

static const struct setting_spec specs[] = {
	{"device", SETTING_TEXT, "An ALSA capture device, from `arecord -L`.",
		FIELD(struct signals_config, device), .default_text = "\"default\"",
		.example = "\"hw:CARD=Device\"", .read = read_device},
	{"react", SETTING_SWITCH,
		"Adds the built-in reaction to sound, unless one of the playlist's modulators listens.",
		FIELD(struct signals_config, react), .initial = true},
};

const struct section audio_section = {
	.path = "audio",
	.help = "Turns on the audio input.",
	.example = "audio = { device = \"default\"; };",
	.layout = PRINT_INLINE_GROUP,
	SPECS(specs),
};
