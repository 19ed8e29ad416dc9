/* Gives a running sequencer another show, or a revision of the one that it has. */
#include <string.h>

#include "base/maths.h"
#include "schedule/sequencer_state.h"

/* The show that is being taken up. */
struct successor {
	const struct show *show;
	struct order *order;
	bool same_places; /* it lists the same presets in the same way, so its order is the old one */
};

static bool lists_the_same(const struct show *a, const struct show *b) {
	bool same = a->entry_count == b->entry_count && a->shuffle == b->shuffle && a->sync == b->sync;
	for (size_t i = 0; same && i < a->entry_count; i++) {
		same = strcmp(a->entries[i].preset->name, b->entries[i].preset->name) == 0;
	}
	return same;
}

/* Where the successor plays the preset of this name: the first time after the place `after`. */
static bool find_by_name(
	const struct successor *next, const char *name, int64_t after, struct spot *spot) {
	*spot = at(after);
	return order_find(next->order, name, after, &spot->place) ||
		(spot->guest = show_find_guest(next->show, name));
}

/* The same for the entry that the old show plays at `*spot`, which keeps its place if it can. */
static bool relocate(const struct successor *next, const struct show_entry *entry, int64_t after,
	struct spot *spot) {
	if (!next->same_places || spot->place == NOWHERE) {
		return find_by_name(next, entry->preset->name, after, spot);
	}
	return !spot->guest || (spot->guest = show_find_guest(next->show, entry->preset->name));
}

static bool same_systems(const struct preset *a, const struct preset *b) {
	bool same = preset_layer_count(a) == preset_layer_count(b);
	for (int i = 0; same && i < preset_layer_count(a); i++) {
		same = preset_layer(a, i).preset->system == preset_layer(b, i).preset->system;
	}
	return same;
}

/* Makes the cue one of the successor, with its serial and seed, if that has the same preset. */
static bool carry_over(const struct successor *next, struct slot *slot, struct spot spot,
	const struct show_entry *entry) {
	const struct preset *old = slot->cue.entry->preset;
	if (!entry || strcmp(old->name, entry->preset->name) != 0 ||
		!same_systems(old, entry->preset)) {
		return false;
	}
	slot->cue.entry = entry;
	slot->show = next->show;
	slot->spot = spot;
	return true;
}

static bool locate_shown(
	struct sequencer *sequencer, const struct successor *next, struct spot *spot) {
	const struct slot *shown = shown_slot(sequencer);
	const struct show_entry *entry = shown->cue.entry;
	bool of_last_show = shown->show == sequencer->show;
	*spot = of_last_show ? shown->spot : at(NOWHERE);
	/* Of several entries with that preset, the first from where the old one stood. */
	if (!relocate(next, entry, shown->spot.guest ? -1 : entry - shown->show->entries - 1, spot)) {
		return false;
	}
	/* After a guest, the playlist goes on with the entry that was to come. */
	if (spot->guest && of_last_show && !next->same_places) {
		const struct show_entry *following = order_entry(sequencer->order, shown->spot.place + 1);
		int64_t place = 0;
		order_find(next->order, following->preset->name, -1, &place);
		spot->place = place - 1;
	}
	return true;
}

/* What has been cued or asked for stays so, if the successor has it. */
static void revise_destination(struct sequencer *sequencer, const struct successor *next) {
	if (sequencer->commanded || sequencer->cued) {
		struct spot *spot = &sequencer->destination;
		bool found = relocate(
			next, spot_entry(sequencer->order, *spot), shown_slot(sequencer)->spot.place, spot);
		sequencer->commanded &= found;
		sequencer->cued &= found;
	}
}

/* For a cue that is leaving the screen. Any entry with its preset will do. */
static void revise_outgoing(struct slot *outgoing, const struct successor *next) {
	const char *name = outgoing->cue.entry->preset->name;
	const struct show_entry *entry = NULL;
	for (size_t i = 0; !entry && i < next->show->entry_count; i++) {
		if (strcmp(next->show->entries[i].preset->name, name) == 0) {
			entry = &next->show->entries[i];
		}
	}
	const struct show_entry *guest = show_find_guest(next->show, name);
	struct spot spot = {
		next->same_places ? outgoing->spot.place : NOWHERE, outgoing->spot.guest ? guest : NULL};
	if (!carry_over(next, outgoing, spot, entry ? entry : guest)) {
		outgoing->spot = at(NOWHERE);
	}
	outgoing->parked &= outgoing->spot.place != NOWHERE;
}

/* Keeps the incoming cue if its preset is still the one to come, so that it stays prepared. */
static void revise_incoming(struct sequencer *sequencer, const struct successor *next) {
	struct slot *incoming = &sequencer->incoming;
	struct spot before = incoming->spot;
	if (incoming->parked && !sequencer->commanded && !sequencer->cued) {
		incoming->parked =
			relocate(next, incoming->cue.entry, sequencer->current.spot.place, &incoming->spot);
	}
	struct spot wanted = sequencer_wanted_spot(sequencer);
	/* Players that share a timeline take a cue's seed from its place. */
	bool seed_holds = !next->show->sync || wanted.place == before.place || sequencer->mix > 0;
	if (!seed_holds || !carry_over(next, incoming, wanted, spot_entry(next->order, wanted))) {
		incoming->spot = at(NOWHERE);
		incoming->parked = false;
	}
}

static void take_up(struct sequencer *sequencer, const struct successor *next) {
	order_destroy(sequencer->order);
	sequencer->order = next->order;
	sequencer->show = next->show;
}

/*
 * The shown cue has been carried over, and this does the same for all else that names an entry.
 * `aimed` is whether the incoming cue was the wanted one before that.
 */
static void revise_in_place(struct sequencer *sequencer, const struct successor *next, bool aimed) {
	/* A cue that the crossfader has brought in counts as cued, whatever is now listed next. */
	if (aimed && !next->same_places && sequencer->mix > 0 && !sequencer->fading &&
		!sequencer->commanded && !sequencer->incoming.parked) {
		sequencer->cued = true;
		sequencer->destination = sequencer->incoming.spot;
	}
	revise_destination(sequencer, next);
	if (!next->same_places) {
		sequencer->plan = (struct plan){0};
	}
	if (sequencer->fading) {
		revise_outgoing(&sequencer->current, next);
	} else if (!aimed) {
		/* The crossfader's mix is falling, to make way for another cue. */
		revise_outgoing(&sequencer->incoming, next);
	} else {
		revise_incoming(sequencer, next);
	}
	if (!sequencer->fading) {
		/* If the entry has become shorter than it has played, its fade begins now. */
		const struct show_entry *entry = sequencer->current.cue.entry;
		int64_t alone = entry->duration - entry->fade;
		sequencer->clock = sequencer->clock < alone ? sequencer->clock : alone;
	}
	take_up(sequencer, next);
	sequencer_aim(sequencer);
}

static void fade_into(struct sequencer *sequencer, const struct successor *next, struct spot spot) {
	take_up(sequencer, next);
	sequencer->plan = (struct plan){0};
	if (!sequencer->fading) {
		sequencer->incoming.spot.place = NOWHERE;
	}
	shown_slot(sequencer)->spot.place = spot.place - 1;
	sequencer_head_for(sequencer, spot, true);
}

bool sequencer_switch(struct sequencer *sequencer, const struct show *show, bool revision) {
	struct successor next = {show, NULL, revision && lists_the_same(sequencer->show, show)};
	uint64_t seed = show->sync ? random_bits(sequencer->seed, 0)
							   : random_bits(~sequencer->seed, sequencer->serial);
	next.order = next.same_places ? order_copy(sequencer->order, show) : order_create(show, seed);
	if (!next.order) {
		return false;
	}
	bool aimed = sequencer_is_aimed(sequencer);
	struct slot *shown = shown_slot(sequencer);
	struct spot spot;
	bool found = revision && locate_shown(sequencer, &next, &spot);
	/* A show that begins to follow the clock needs the seed that the other players have. */
	bool joins_clock = show->sync && !sequencer->show->sync;
	if (found && !joins_clock && carry_over(&next, shown, spot, spot_entry(next.order, spot))) {
		revise_in_place(sequencer, &next, aimed);
	} else {
		shown->brief |= revision;
		fade_into(sequencer, &next, found ? spot : at(order_reach(next.order, 0)));
	}
	return true;
}

bool sequencer_uses(const struct sequencer *sequencer, const struct show *show) {
	return sequencer->current.show->arena == show->arena ||
		sequencer->incoming.show->arena == show->arena || sequencer->show->arena == show->arena;
}
