/* The sequencer's commands: choosing and cueing entries, the crossfader, holds and skips. */
#include "base/maths.h"
#include "schedule/sequencer.h"
#include "schedule/sequencer_state.h"

/* Asks for a fade to the next place if `step` is 1, or to the previous place if it is -1. */
static void step_through_order(struct sequencer *sequencer, int step) {
	struct order_position shown = shown_slot(sequencer)->position;
	struct order_position from = sequencer->fade_requested ? sequencer->destination : shown;
	/* If an entry has been cued, or replaces one that was skipped, `next` plays that entry. */
	if (step > 0 && !sequencer->fade_requested && sequencer->cued) {
		sequencer_request_fade(sequencer, sequencer->destination, true);
		return;
	}
	int64_t to =
		order_reach(sequencer->order, from.place + (from.on_demand && step < 0 ? 0 : step));
	/* Opposite commands cancel out. A `previous` with no way back restarts the current cue. */
	sequencer_request_fade(
		sequencer, at_place(to), shown.on_demand || to != shown.place || to == from.place);
}

bool sequencer_goto(struct sequencer *sequencer, const char *name) {
	struct order_position position;
	bool found =
		order_find(sequencer->order, name, shown_slot(sequencer)->position.place, &position);
	if (found) {
		sequencer_request_fade(sequencer, position, true);
	}
	return found;
}

/* Cues a place. A fade that has been asked for and has not begun now leads to that place. */
static void cue(struct sequencer *sequencer, int64_t place) {
	sequencer->cued = true;
	sequencer->requested_by_sync = false;
	sequencer->destination = at_place(place);
	sequencer_update_incoming(sequencer);
}

bool sequencer_choose(struct sequencer *sequencer, int number, bool go) {
	if (number < 1 || (size_t)number > sequencer->show->entry_count) {
		return false;
	}
	const struct show_entry *entry = &sequencer->show->entries[number - 1];
	const struct cue_slot *incoming = &sequencer->incoming;
	bool loaded =
		!sequencer->fading && incoming->cue.entry == entry && sequencer_has_wanted_cue(sequencer);
	int64_t place = loaded
		? incoming->position.place
		: order_place(sequencer->order, entry, shown_slot(sequencer)->position.place);
	if (go) {
		sequencer_request_fade(sequencer, at_place(place), true);
	} else {
		cue(sequencer, place);
	}
	return true;
}

void sequencer_cue_step(struct sequencer *sequencer, int step) {
	bool planned = sequencer->fading && !sequencer->cued && !sequencer->fade_requested;
	int64_t from = planned ? sequencer->incoming.position.place + 1
						   : sequencer_wanted_position(sequencer).place;
	int64_t place = from + step;
	place += place == shown_slot(sequencer)->position.place ? step : 0;
	cue(sequencer, order_reach(sequencer->order, place));
}

void sequencer_set_fader(struct sequencer *sequencer, double fader) {
	sequencer->fader = clamp(fader, 0, 1);
	sequencer_hurry_fade(sequencer);
}

void sequencer_offset_fader(struct sequencer *sequencer, double offset) {
	sequencer->fader_offset = offset;
}

void sequencer_release_fader(struct sequencer *sequencer) {
	sequencer->fader = sequencer->on_deck_b;
}

void sequencer_set_paused(struct sequencer *sequencer, bool paused) {
	sequencer->paused = paused;
}

void sequencer_next(struct sequencer *sequencer) {
	step_through_order(sequencer, 1);
}

void sequencer_previous(struct sequencer *sequencer) {
	step_through_order(sequencer, -1);
}

void sequencer_toggle_hold(struct sequencer *sequencer) {
	sequencer->held = !sequencer->held;
}

void sequencer_skip_incoming(struct sequencer *sequencer) {
	if (sequencer->fading) {
		return;
	}
	/* After `previous`, skip a bad cue backwards, for as long as there is a way back. */
	int64_t current = sequencer->current.position.place;
	int64_t place = sequencer->incoming.position.place;
	bool back = place < current && order_reach(sequencer->order, place - 1) < place;
	sequencer->destination = at_place(back ? place - 1 : (place > current ? place : current) + 1);
	sequencer->cued = true;
	sequencer->requested_by_sync = false;
	sequencer->incoming = sequencer_make_slot(sequencer, sequencer->destination);
}

void sequencer_skip_current(struct sequencer *sequencer) {
	/* Outside a fade, the incoming cue is the one that was asked for. */
	sequencer->fade_requested &= sequencer->fading;
	sequencer->cued &= sequencer->fading;
	sequencer->incoming.detour = true;
	sequencer_cut(sequencer, 0);
}
