#include "schedule/sequencer.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/maths.h"
#include "schedule/sequencer_state.h"

/* The longest that a fade may still take once a command has hurried it. */
#define HURRY (400 * NS_PER_MS)
#define BRIEF_FADE (1500 * NS_PER_MS)
/* Seconds for the mix to cover 63% of the crossfader's move, and the gap that counts as none. */
#define FADER_SMOOTHING 0.06
#define FADER_SETTLED 1e-3

static struct slot make_slot(struct sequencer *sequencer, struct spot spot) {
	uint64_t serial = ++sequencer->serial;
	const struct show_entry *entry = spot_entry(sequencer->order, spot);
	/* Players that share a timeline have the place in common, and not the serial. */
	uint64_t lot = sequencer->show->sync ? (uint64_t)spot.place + 1 : serial;
	return (struct slot){
		.cue = {entry, serial, random_bits(sequencer->seed, lot)},
		.show = sequencer->show,
		.spot = spot,
	};
}

struct spot sequencer_wanted_spot(const struct sequencer *sequencer) {
	if (sequencer->commanded || sequencer->cued) {
		return sequencer->destination;
	}
	const struct slot *incoming = &sequencer->incoming;
	if (incoming->parked) {
		return incoming->spot;
	}
	return at(sequencer->plan.active ? sequencer->plan.place : sequencer->current.spot.place + 1);
}

bool sequencer_is_aimed(const struct sequencer *sequencer) {
	struct spot wanted = sequencer_wanted_spot(sequencer);
	const struct slot *incoming = &sequencer->incoming;
	return incoming->cue.serial && incoming->spot.place == wanted.place &&
		incoming->spot.guest == wanted.guest;
}

void sequencer_aim(struct sequencer *sequencer) {
	if (!sequencer_is_aimed(sequencer) && !sequencer->fading && sequencer->mix == 0) {
		sequencer->incoming = make_slot(sequencer, sequencer_wanted_spot(sequencer));
	}
}

static bool is_stopped(const struct sequencer *sequencer) {
	return sequencer->held || sequencer->waiting;
}

static void cut(struct sequencer *sequencer, int64_t clock) {
	sequencer->current = sequencer->incoming;
	sequencer->incoming = (struct slot){0};
	sequencer->clock = is_stopped(sequencer) ? 0 : clock;
	sequencer->mix = 0;
	sequencer->fading = false;
	sequencer->hurry = (struct hurry){0};
	sequencer->plan = (struct plan){0};
	sequencer_aim(sequencer);
}

struct sequencer *sequencer_create(const struct show *show, uint64_t seed) {
	struct sequencer *sequencer = calloc(1, sizeof(*sequencer));
	struct order *order = order_create(show, random_bits(seed, 0));
	if (!sequencer || !order) {
		free(sequencer);
		order_destroy(order);
		return NULL;
	}
	*sequencer = (struct sequencer){.show = show, .order = order, .seed = seed};
	sequencer_start_at(sequencer, 0);
	return sequencer;
}

void sequencer_start_at(struct sequencer *sequencer, int64_t place) {
	sequencer->current = make_slot(sequencer, at(place));
	sequencer_aim(sequencer);
}

void sequencer_destroy(struct sequencer *sequencer) {
	if (sequencer) {
		order_destroy(sequencer->order);
		free(sequencer);
	}
}

uint64_t sequencer_seed(const struct sequencer *sequencer) {
	return sequencer->seed;
}

void sequencer_set_seed(struct sequencer *sequencer, uint64_t seed) {
	sequencer->seed = seed;
}

/* The fade that is under way, or comes next. */
static struct fade fade_of(const struct sequencer *sequencer) {
	const struct slot *current = &sequencer->current;
	if (sequencer->fading) {
		return sequencer->fade;
	}
	return current->brief ? (struct fade){BRIEF_FADE, TRANSITION_CROSSFADE}
						  : (struct fade){current->cue.entry->fade, current->cue.entry->transition};
}

static int64_t fade_start(const struct sequencer *sequencer) {
	const struct show_entry *entry = sequencer->current.cue.entry;
	return entry->duration - entry->fade;
}

static int64_t fade_end(const struct sequencer *sequencer) {
	const struct hurry *hurry = &sequencer->hurry;
	return hurry->active ? hurry->since + hurry->length : fade_of(sequencer).length;
}

/* Outside a fade: ns until one is due, or INT64_MAX. */
static int64_t time_left(const struct sequencer *sequencer) {
	if (sequencer->show->entry_count == 1 || is_stopped(sequencer)) {
		return INT64_MAX;
	}
	return sequencer->plan.active ? sequencer->plan.due : fade_start(sequencer) - sequencer->clock;
}

static bool time_is_up(const struct sequencer *sequencer) {
	return time_left(sequencer) <= 0;
}

static bool is_waiting(const struct sequencer *sequencer) {
	return !sequencer->fading && (sequencer->commanded || time_is_up(sequencer));
}

/* The share that the crossfader gives the incoming cue. One that must make way gets none. */
static double asked_mix(const struct sequencer *sequencer) {
	double position = clamp(sequencer->fader + sequencer->sway, 0, 1);
	if (sequencer->fading || sequencer->commanded || !sequencer_is_aimed(sequencer)) {
		return 0;
	}
	return sequencer->on_deck_b ? 1 - position : position;
}

static void change_decks(struct sequencer *sequencer) {
	struct slot old = sequencer->current;
	sequencer->current = sequencer->incoming;
	sequencer->incoming = old;
	sequencer->incoming.parked = true;
	sequencer->current.detour = true;
	sequencer->plan = (struct plan){0};
	sequencer->on_deck_b = !sequencer->on_deck_b;
	sequencer->mix = 1 - sequencer->mix;
	sequencer->cued = false;
	sequencer->clock = 0;
}

static void mix_by_hand(struct sequencer *sequencer, int64_t elapsed) {
	double goal = asked_mix(sequencer);
	double now = mix(sequencer->mix, goal, -expm1(-ns_to_seconds(elapsed) / FADER_SMOOTHING));
	sequencer->mix = fabs(now - goal) < FADER_SETTLED ? goal : now;
	if (sequencer->mix > 0.5) {
		change_decks(sequencer);
	}
	sequencer_aim(sequencer);
}

/* How far the clock moves in `elapsed` ns. */
static int64_t paced(const struct sequencer *sequencer, int64_t elapsed) {
	if (!sequencer->plan.paces || sequencer->hurry.active) {
		return elapsed;
	}
	return catch_up(-sequencer->plan.due - sequencer->clock, elapsed / 2, 2 * elapsed);
}

static void begin_fade(struct sequencer *sequencer, int64_t elapsed) {
	int64_t overshoot = sequencer->commanded ? 0 : -time_left(sequencer);
	sequencer->plan.paces = sequencer->plan.active && !sequencer->commanded;
	sequencer->clock = sequencer->plan.paces && overshoot > elapsed ? elapsed : overshoot;
	sequencer->incoming.detour = (sequencer->commanded || sequencer->cued) && !sequencer->led;
	sequencer->fade = fade_of(sequencer);
	sequencer->fading = true;
	sequencer->commanded = sequencer->cued = false;
}

void sequencer_advance(struct sequencer *sequencer, int64_t elapsed, uint64_t ready) {
	if (sequencer->mix > 0 || asked_mix(sequencer) > 0) {
		if (sequencer->mix > 0 || ready == sequencer->incoming.cue.serial) {
			mix_by_hand(sequencer, elapsed);
		}
		return;
	}
	bool is_ready = ready == sequencer->incoming.cue.serial;
	/*
	 * Time spent waiting is dropped, so that a late fade still starts from its beginning. The
	 * overshoot of the latest frame is kept, so that a fade which is ready on demand loses none.
	 */
	if (!sequencer->fading && !is_ready && elapsed > 0 && time_is_up(sequencer)) {
		sequencer->clock = fade_start(sequencer);
	}
	if (sequencer->fading || !is_stopped(sequencer)) {
		sequencer->clock += paced(sequencer, elapsed);
	}
	/* The playlist goes on, and not back to where the crossfader came from. */
	if (sequencer->incoming.parked && !sequencer->fading && time_is_up(sequencer)) {
		sequencer->incoming.parked = false;
		sequencer_aim(sequencer);
	}
	if (ready == sequencer->incoming.cue.serial && is_waiting(sequencer)) {
		begin_fade(sequencer, elapsed);
	}
	if (sequencer->fading && sequencer->clock >= fade_end(sequencer)) {
		cut(sequencer, sequencer->clock - fade_end(sequencer));
	}
}

void sequencer_pass(struct sequencer *sequencer, int64_t elapsed) {
	uint64_t before;
	do {
		before = sequencer->current.cue.serial;
		sequencer_advance(sequencer, elapsed, sequencer->incoming.cue.serial);
		elapsed = 0;
	} while (sequencer->current.cue.serial != before);
}

static void hurry(struct sequencer *sequencer) {
	if (sequencer->fading && !sequencer->hurry.active) {
		int64_t left = fade_end(sequencer) - sequencer->clock;
		sequencer->hurry = (struct hurry){true, sequencer->clock, left < HURRY ? left : HURRY};
	}
}

void sequencer_let_go(struct sequencer *sequencer) {
	sequencer->fader = sequencer->on_deck_b;
}

void sequencer_head_for(struct sequencer *sequencer, struct spot spot, bool needed) {
	sequencer->commanded = needed || shown_slot(sequencer)->show != sequencer->show;
	sequencer->cued = sequencer->led = false;
	sequencer->destination = spot;
	sequencer_let_go(sequencer);
	sequencer_aim(sequencer);
	hurry(sequencer);
}

static void command(struct sequencer *sequencer, int step) {
	struct spot shown = shown_slot(sequencer)->spot;
	struct spot from = sequencer->commanded ? sequencer->destination : shown;
	/* What is cued comes next, as does what took the place of a cue that was skipped. */
	if (step > 0 && !sequencer->commanded && sequencer->cued) {
		sequencer_head_for(sequencer, sequencer->destination, true);
		return;
	}
	int64_t to = order_reach(sequencer->order, from.place + (from.guest && step < 0 ? 0 : step));
	/* Two commands that cancel out change nothing. One that cannot go back restarts the cue. */
	sequencer_head_for(sequencer, at(to), shown.guest || to != shown.place || to == from.place);
}

bool sequencer_goto(struct sequencer *sequencer, const char *name) {
	struct spot spot = at(shown_slot(sequencer)->spot.place);
	bool found = order_find(sequencer->order, name, spot.place, &spot.place) ||
		(spot.guest = show_find_guest(sequencer->show, name));
	if (found) {
		sequencer_head_for(sequencer, spot, true);
	}
	return found;
}

/* A fade that has been asked for, and has not begun, is led there too. */
static void cue(struct sequencer *sequencer, int64_t place) {
	sequencer->cued = true;
	sequencer->led = false;
	sequencer->destination = at(place);
	sequencer_aim(sequencer);
}

bool sequencer_choose(struct sequencer *sequencer, int number, bool go) {
	if (number < 1 || (size_t)number > sequencer->show->entry_count) {
		return false;
	}
	const struct show_entry *entry = &sequencer->show->entries[number - 1];
	const struct slot *incoming = &sequencer->incoming;
	bool loaded =
		!sequencer->fading && incoming->cue.entry == entry && sequencer_is_aimed(sequencer);
	int64_t place = loaded
		? incoming->spot.place
		: order_place(sequencer->order, entry, shown_slot(sequencer)->spot.place);
	if (go) {
		sequencer_head_for(sequencer, at(place), true);
	} else {
		cue(sequencer, place);
	}
	return true;
}

void sequencer_cue_step(struct sequencer *sequencer, int step) {
	bool planned = sequencer->fading && !sequencer->cued && !sequencer->commanded;
	int64_t from =
		planned ? sequencer->incoming.spot.place + 1 : sequencer_wanted_spot(sequencer).place;
	int64_t place = from + step;
	place += place == shown_slot(sequencer)->spot.place ? step : 0;
	cue(sequencer, order_reach(sequencer->order, place));
}

void sequencer_set_fader(struct sequencer *sequencer, double position) {
	sequencer->fader = clamp(position, 0, 1);
	hurry(sequencer);
}

void sequencer_offset_fader(struct sequencer *sequencer, double offset) {
	sequencer->sway = offset;
}

void sequencer_set_paused(struct sequencer *sequencer, bool waiting) {
	sequencer->waiting = waiting;
}

void sequencer_next(struct sequencer *sequencer) {
	command(sequencer, 1);
}

void sequencer_previous(struct sequencer *sequencer) {
	command(sequencer, -1);
}

void sequencer_toggle_hold(struct sequencer *sequencer) {
	sequencer->held = !sequencer->held;
}

void sequencer_skip_incoming(struct sequencer *sequencer) {
	if (sequencer->fading) {
		return;
	}
	/* `previous` goes on backwards past a bad cue, for as long as there is a way back. */
	int64_t current = sequencer->current.spot.place;
	int64_t place = sequencer->incoming.spot.place;
	bool back = place < current && order_reach(sequencer->order, place - 1) < place;
	sequencer->destination = at(back ? place - 1 : (place > current ? place : current) + 1);
	sequencer->cued = true;
	sequencer->led = false;
	sequencer->incoming = make_slot(sequencer, sequencer->destination);
}

void sequencer_skip_current(struct sequencer *sequencer) {
	/* Outside a fade, the incoming cue is the one that was asked for. */
	sequencer->commanded = sequencer->commanded && sequencer->fading;
	sequencer->cued = sequencer->cued && sequencer->fading;
	sequencer->incoming.detour = true;
	cut(sequencer, 0);
}

void sequencer_lead(struct sequencer *sequencer, int64_t place, bool briefly) {
	shown_slot(sequencer)->brief = briefly;
	sequencer_head_for(sequencer, at(place), true);
	sequencer->led = true;
}

void sequencer_plan(struct sequencer *sequencer, int64_t place, int64_t due) {
	sequencer->plan = (struct plan){true, sequencer->plan.paces, place, due};
	sequencer_aim(sequencer);
}

struct timeline *sequencer_timeline(const struct sequencer *sequencer) {
	return order_timeline(sequencer->order);
}

static int64_t place_of(const struct sequencer *sequencer, const struct slot *slot) {
	return slot->show == sequencer->show && !slot->spot.guest ? slot->spot.place : NOWHERE;
}

struct sequencer_position sequencer_position(const struct sequencer *sequencer) {
	return (struct sequencer_position){
		.current = place_of(sequencer, &sequencer->current),
		.incoming = place_of(sequencer, &sequencer->incoming),
		.played = sequencer->clock,
		.detour = sequencer->current.detour,
		.stopped = is_stopped(sequencer),
		.commanded = sequencer->commanded,
		.replaced =
			(sequencer->fading ? sequencer->incoming : sequencer->current).show != sequencer->show,
	};
}

static double fade_progress(const struct sequencer *sequencer) {
	const struct hurry *hurry = &sequencer->hurry;
	double fade = (double)fade_of(sequencer).length;
	double progress = (double)sequencer->clock / fade;
	if (hurry->active) {
		double shortfall = 1 - (double)fade_end(sequencer) / fade;
		double through = (double)(sequencer->clock - hurry->since) / (double)hurry->length;
		progress += shortfall * through * through;
	}
	return progress;
}

struct sequencer_view sequencer_view(const struct sequencer *sequencer) {
	bool manual = sequencer->mix > 0 || asked_mix(sequencer) > 0;
	return (struct sequencer_view){
		.current = sequencer->current.cue,
		.incoming = sequencer->incoming.cue,
		.fading = sequencer->fading || sequencer->mix > 0,
		.progress = sequencer->fading ? fade_progress(sequencer) : sequencer->mix,
		.transition = manual ? TRANSITION_CROSSFADE : fade_of(sequencer).transition,
		.waiting = sequencer->mix == 0 && (manual || is_waiting(sequencer)),
		.remaining =
			manual || sequencer->fading || is_waiting(sequencer) ? 0 : time_left(sequencer),
		.held = sequencer->held,
		.manual = manual,
		.fader = sequencer->fader,
		.on_deck_b = sequencer->on_deck_b,
		.show = sequencer->show,
	};
}
