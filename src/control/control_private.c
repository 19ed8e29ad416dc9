/* The updates of the control state that follow both from commands and from the passing of time. */
#include "control/control_private.h"

#include "base/maths.h"

void control_update_masters(struct control *control) {
	struct masters *masters = &control->masters;
	for (int i = 0; i < MACRO_COUNT; i++) {
		masters->macros[i] = fader_value(&control->faders[i]);
	}
	modulation_apply(control->modulation, TARGET_MACRO, masters->macros);

	double crossfader = sequencer_view(control->sequencer).fader;
	double values[MASTER_COUNT] = {
		[MASTER_BRIGHTNESS] = fader_value(&control->faders[FADER_BRIGHTNESS]),
		[MASTER_SPEED] = fader_value(&control->faders[FADER_SPEED]),
		[MASTER_CROSSFADE] = crossfader,
		[MASTER_TEMPO] = modulation_beat(control->modulation).bpm,
	};
	modulation_apply(control->modulation, TARGET_MASTER, values);
	sequencer_offset_fader(control->sequencer, values[MASTER_CROSSFADE] - crossfader);

	bool frozen = toggles_get(&control->toggles, TOGGLE_FREEZE);
	masters->light = values[MASTER_BRIGHTNESS] * pow(control->blackout_level, 2);
	masters->speed = frozen ? 0 : values[MASTER_SPEED];
	sequencer_set_paused(control->sequencer, frozen || visit_holds_playlist(&control->visit));
}

void control_release_knobs(struct control *control, enum release release) {
	decks_follow(control->decks);
	decks_release(control->decks, release);
	for (int i = 0; i < FADER_COUNT; i++) {
		struct fader *fader = &control->faders[i];
		knob_release(&fader->knob, release);
		fader->rest = release == RELEASE_RESET ? fader->written : fader->rest;
	}
	modulation_reset(control->modulation);
	control->jumps++;
}
