/* Private to sequencer.c and sequencer_switch.c: the state that they share. */
#pragma once

#include "schedule/order.h"
#include "schedule/sequencer.h"

/* The place of a cue that the order does not have. */
#define NOWHERE INT64_MIN

/* A place in the endless order. A guest plays in addition, before the place after its own. */
struct spot {
	int64_t place;
	const struct show_entry *guest;
};

/* A cue, and its place in the endless order. */
struct slot {
	struct cue cue;
	const struct show *show;
	struct spot spot;
	bool parked; /* the crossfader has left it, and may come back */
	bool brief; /* it is to be left by a short crossfade */
	bool detour;
};

struct fade {
	int64_t length;
	enum transition transition;
};

/* The last stretch of a hurried fade. It starts at the fade's own speed and accelerates. */
struct hurry {
	bool active;
	int64_t since; /* on the fade's clock */
	int64_t length;
};

/* What takes the place of the current cue's duration, and of the next place in the order. */
struct plan {
	bool active;
	bool paces; /* the fade under way began by it */
	int64_t place, due;
};

struct sequencer {
	const struct show *show;
	struct order *order;
	uint64_t seed;
	uint64_t serial;
	struct slot current;
	struct slot incoming;

	int64_t clock; /* ns into the current cue, or into the fade once that has begun */
	bool fading;
	struct fade fade; /* the one under way, which a reload does not change */
	struct hurry hurry;
	bool held, waiting;
	bool commanded; /* someone has asked for `destination`, and its fade has not begun */
	bool cued; /* the same, but it is only to be made ready */
	bool led; /* by sequencer_lead */
	struct spot destination;
	struct plan plan;

	double fader, sway;
	bool on_deck_b;
	double mix; /* the incoming cue's share by hand: one half at most */
};

static inline struct spot at(int64_t place) {
	return (struct spot){.place = place};
}

static inline const struct show_entry *spot_entry(struct order *order, struct spot spot) {
	return spot.guest ? spot.guest : order_entry(order, spot.place);
}

/* The cue that is on screen, or is coming onto it. */
static inline struct slot *shown_slot(struct sequencer *sequencer) {
	return sequencer->fading ? &sequencer->incoming : &sequencer->current;
}

/* Where the incoming cue should be, and whether it is there. */
struct spot sequencer_wanted_spot(const struct sequencer *sequencer);
bool sequencer_is_aimed(const struct sequencer *sequencer);
/*
 * Replaces an incoming cue that is not the wanted one. The right one is kept, since the player may
 * have prepared it, and so is one that is on screen, until it has left.
 */
void sequencer_aim(struct sequencer *sequencer);
/* A fade to `spot` is to follow. With `needed` false it would lead back to what is shown. */
void sequencer_head_for(struct sequencer *sequencer, struct spot spot, bool needed);
