/* The changes to a sequencer's two cues that its clock, its commands and a reload all make. */
#include "schedule/sequencer_state.h"

#include "base/clock.h"
#include "base/maths.h"

/* The longest that a fade may still take once a command has hurried it. */
#define HURRY (400 * NS_PER_MS)

struct cue_slot sequencer_make_slot(struct sequencer *sequencer, struct order_position position) {
	uint64_t serial = ++sequencer->serial;
	const struct show_entry *entry = order_entry(sequencer->order, position);
	/* Synced players must draw the same seed. They share places, but not serials. */
	uint64_t seed_index = sequencer->show->sync ? (uint64_t)position.place + 1 : serial;
	return (struct cue_slot){
		.cue = {entry, serial, random_bits(sequencer->seed, seed_index)},
		.show = sequencer->show,
		.position = position,
	};
}

struct order_position sequencer_wanted_position(const struct sequencer *sequencer) {
	if (sequencer->fade_requested || sequencer->cued) {
		return sequencer->destination;
	}
	const struct cue_slot *incoming = &sequencer->incoming;
	if (incoming->parked) {
		return incoming->position;
	}
	return at_place(
		sequencer->plan.active ? sequencer->plan.place : sequencer->current.position.place + 1);
}

bool sequencer_has_wanted_cue(const struct sequencer *sequencer) {
	struct order_position wanted = sequencer_wanted_position(sequencer);
	const struct cue_slot *incoming = &sequencer->incoming;
	return incoming->cue.serial && incoming->position.place == wanted.place &&
		incoming->position.on_demand == wanted.on_demand;
}

void sequencer_update_incoming(struct sequencer *sequencer) {
	if (!sequencer_has_wanted_cue(sequencer) && !sequencer->fading && sequencer->mix == 0) {
		sequencer->incoming = sequencer_make_slot(sequencer, sequencer_wanted_position(sequencer));
	}
}

void sequencer_cut(struct sequencer *sequencer, int64_t clock) {
	sequencer->current = sequencer->incoming;
	sequencer->incoming = (struct cue_slot){0};
	sequencer->clock = is_stopped(sequencer) ? 0 : clock;
	sequencer->mix = 0;
	sequencer->fading = false;
	sequencer->hurry = (struct hurry){0};
	sequencer->plan = (struct planned_fade){0};
	sequencer_update_incoming(sequencer);
}

void sequencer_hurry_fade(struct sequencer *sequencer) {
	if (sequencer->fading && !sequencer->hurry.active) {
		int64_t left = sequencer->fade.length - sequencer->clock;
		sequencer->hurry = (struct hurry){true, sequencer->clock, left < HURRY ? left : HURRY};
	}
}

void sequencer_request_fade(
	struct sequencer *sequencer, struct order_position position, bool needed) {
	sequencer->fade_requested = needed || shown_slot(sequencer)->show != sequencer->show;
	sequencer->cued = sequencer->requested_by_sync = false;
	sequencer->destination = position;
	sequencer->fader = sequencer->on_deck_b;
	sequencer_update_incoming(sequencer);
	sequencer_hurry_fade(sequencer);
}
