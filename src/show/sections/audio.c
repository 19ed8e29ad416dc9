/* The `audio` group. */
#include "show/load_state.h"
#include "show/sections/sections.h"

static void read_device(struct reader *reader, const config_setting_t *setting, void *field) {
	const char *name = value_word(reader, setting, "device = \"hw:1\"");
	if (name && !*name) {
		setting_error(
			reader, setting, "device is empty; write \"default\", or a name from `arecord -L`");
	} else if (name) {
		*(const char **)field = arena_strdup(reader->arena, name);
	}
}

static const struct setting_spec specs[] = {
	{"device", SETTING_TEXT, "An ALSA capture device, from `arecord -L`.",
		FIELD(struct signals_config, device), .default_text = "\"default\"",
		.example = "\"hw:CARD=Device\"", .read = read_device},
	{"react", SETTING_SWITCH,
		"Adds the built-in reaction to sound, unless one of the playlist's modulators listens.",
		FIELD(struct signals_config, react), .initial = true},
};

static void read_audio(struct reader *reader, const config_setting_t *setting, void *field) {
	(void)field;
	struct signals_config *signals = load_state(reader)->signals;
	section_set_defaults(&audio_section, signals);
	signals->device = setting ? "default" : NULL;
	section_read(reader, &audio_section, setting, signals);
}

static void print_audio(struct printer *printer, const void *field) {
	const struct show *show = field;
	if (show->signals->device) {
		section_print(printer, &audio_section, show->signals);
	}
}

const struct section audio_section = {
	.path = "audio",
	.help = "Turns on the audio input.",
	.example = "audio = { device = \"default\"; };",
	.layout = PRINT_INLINE_GROUP,
	SPECS(specs),
	.read = read_audio,
	.print = print_audio,
};
