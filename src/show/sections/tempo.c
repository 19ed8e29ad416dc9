/* The `tempo` group. */
#include "show/sections/sections.h"
#include "show/signals.h"

static const char *const grid_names[] = {
	[GRID_FREE] = "free", [GRID_BEAT] = "beat", [GRID_BAR] = "bar", [GRID_PHRASE] = "phrase", NULL};

static const struct setting_spec specs[] = {
	{"bpm", SETTING_NUMBER, FIELD(struct tempo_config, bpm), .param = &master_params[MASTER_TEMPO]},
	{"beats_a_bar", SETTING_INTEGER, "The number of beats in a bar.",
		FIELD(struct tempo_config, beats_a_bar), .min = 1, .max = 32, .initial = 4},
	{"changes", SETTING_CHOICE,
		"A fade to another preset waits for the next beat, bar, or phrase of four bars.",
		FIELD(struct tempo_config, changes), .choices = grid_names},
	{"bursts", SETTING_CHOICE, "A burst waits for the next beat, bar or phrase.",
		FIELD(struct tempo_config, bursts), .choices = grid_names},
	{"midi_clock", SETTING_SWITCH, "Follows a MIDI clock when there is one.",
		FIELD(struct tempo_config, midi_clock), .initial = true},
};

const struct section tempo_section = {
	.path = "tempo",
	.help = "The beat to which modulators, fades and bursts can be locked.",
	.example = "tempo = { bpm = 120; };",
	.layout = PRINT_INLINE_GROUP,
	SPECS(specs),
};
