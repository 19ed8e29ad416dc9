#include "show/sequencer.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/maths.h"
#include "show/order.h"

/* The longest that a fade may still take once a command has hurried it. */
#define HURRY (400 * NS_PER_MS)

#define REVISION_FADE (1500 * NS_PER_MS)

/* A cue, and its place in the endless order. */
struct slot {
	struct cue cue;
	const struct show *show;
	int64_t place;
	bool revised; /* its show has been replaced by a new version */
};

/* The last stretch of a hurried fade. It starts at the fade's own speed and accelerates. */
struct hurry {
	bool active;
	int64_t since; /* on the fade's clock */
	int64_t length;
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
	struct hurry hurry;
	bool held;
	bool commanded; /* someone has asked for `destination`, and its fade has not begun */
	int64_t destination;
};

static struct slot make_slot(struct sequencer *sequencer, int64_t place) {
	uint64_t serial = ++sequencer->serial;
	const struct show_entry *entry = order_entry(sequencer->order, place);
	return (struct slot){
		.cue = {entry, serial, random_bits(sequencer->seed, serial)},
		.show = sequencer->show,
		.place = place,
	};
}

/* Keeps an incoming cue that is already the right one, since the player may have prepared it. */
static void aim(struct sequencer *sequencer) {
	int64_t place = sequencer->commanded ? sequencer->destination : sequencer->current.place + 1;
	if (sequencer->incoming.cue.serial == 0 || sequencer->incoming.place != place) {
		sequencer->incoming = make_slot(sequencer, place);
	}
}

static void cut(struct sequencer *sequencer, int64_t clock) {
	sequencer->current = sequencer->incoming;
	sequencer->incoming = (struct slot){0};
	sequencer->clock = sequencer->held ? 0 : clock;
	sequencer->fading = false;
	sequencer->hurry = (struct hurry){0};
	aim(sequencer);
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
	sequencer->current = make_slot(sequencer, 0);
	aim(sequencer);
	return sequencer;
}

void sequencer_destroy(struct sequencer *sequencer) {
	if (sequencer) {
		order_destroy(sequencer->order);
		free(sequencer);
	}
}

/* Whether the fade out of the current cue leads from one version of a show into the next. */
static bool is_revision(const struct sequencer *sequencer) {
	return sequencer->current.revised && sequencer->incoming.show != sequencer->current.show;
}

static int64_t fade_length(const struct sequencer *sequencer) {
	return is_revision(sequencer) ? REVISION_FADE : sequencer->current.cue.entry->fade;
}

static int64_t fade_start(const struct sequencer *sequencer) {
	const struct show_entry *entry = sequencer->current.cue.entry;
	return entry->duration - entry->fade;
}

static int64_t fade_end(const struct sequencer *sequencer) {
	const struct hurry *hurry = &sequencer->hurry;
	return hurry->active ? hurry->since + hurry->length : fade_length(sequencer);
}

static bool time_is_up(const struct sequencer *sequencer) {
	return sequencer->show->entry_count > 1 && !sequencer->held &&
		sequencer->clock >= fade_start(sequencer);
}

static bool is_waiting(const struct sequencer *sequencer) {
	return !sequencer->fading && (sequencer->commanded || time_is_up(sequencer));
}

void sequencer_advance(struct sequencer *sequencer, int64_t elapsed, uint64_t ready) {
	bool is_ready = ready == sequencer->incoming.cue.serial;
	/*
	 * Time spent waiting is dropped, so that a late fade still starts from its beginning. The
	 * overshoot of the latest frame is kept, so that a fade which is ready on demand loses none.
	 */
	if (!sequencer->fading && !is_ready && elapsed > 0 && time_is_up(sequencer)) {
		sequencer->clock = fade_start(sequencer);
	}
	if (sequencer->fading || !sequencer->held) {
		sequencer->clock += elapsed;
	}
	if (is_ready && is_waiting(sequencer)) {
		sequencer->clock = sequencer->commanded ? 0 : sequencer->clock - fade_start(sequencer);
		sequencer->fading = true;
		sequencer->commanded = false;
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

/* The cue that is on screen, or is coming onto it. */
static struct slot *shown_slot(struct sequencer *sequencer) {
	return sequencer->fading ? &sequencer->incoming : &sequencer->current;
}

/* A fade to `place` is to follow. With `needed` false it would lead back to what is shown. */
static void head_for(struct sequencer *sequencer, int64_t place, bool needed) {
	sequencer->commanded = needed || shown_slot(sequencer)->show != sequencer->show;
	sequencer->destination = place;
	if (!sequencer->fading) {
		aim(sequencer);
	} else if (!sequencer->hurry.active) {
		int64_t left = fade_end(sequencer) - sequencer->clock;
		sequencer->hurry = (struct hurry){true, sequencer->clock, left < HURRY ? left : HURRY};
	}
}

bool sequencer_switch(struct sequencer *sequencer, const struct show *show, bool revision) {
	struct order *order = order_create(show, random_bits(~sequencer->seed, sequencer->serial));
	if (!order) {
		return false;
	}
	struct slot *shown = shown_slot(sequencer);
	int64_t place = 0;
	if (revision) {
		const struct cue *cue = &shown->cue;
		/* Of several entries with that preset, the first from where the old one stood. */
		order_find(order, cue->entry->preset->name, cue->entry - shown->show->entries - 1, &place);
	}
	order_destroy(sequencer->order);
	sequencer->order = order;
	sequencer->show = show;
	shown->place = place - 1;
	shown->revised |= revision;
	if (!sequencer->fading) {
		sequencer->incoming = (struct slot){0};
	}
	head_for(sequencer, place, true);
	return true;
}

bool sequencer_uses(const struct sequencer *sequencer, const struct show *show) {
	return sequencer->current.show->arena == show->arena ||
		sequencer->incoming.show->arena == show->arena || sequencer->show->arena == show->arena;
}

static void command(struct sequencer *sequencer, int step) {
	int64_t shown = shown_slot(sequencer)->place;
	int64_t from = sequencer->commanded ? sequencer->destination : shown;
	/* An incoming cue that was skipped stays skipped. */
	bool as_planned = step > 0 && !sequencer->commanded && !sequencer->fading;
	int64_t to =
		as_planned ? sequencer->incoming.place : order_reach(sequencer->order, from + step);
	/* Two commands that cancel out change nothing. One that cannot go back restarts the cue. */
	head_for(sequencer, to, to != shown || to == from);
}

bool sequencer_goto(struct sequencer *sequencer, const char *name) {
	int64_t place;
	bool found = order_find(sequencer->order, name, shown_slot(sequencer)->place, &place);
	if (found) {
		head_for(sequencer, place, true);
	}
	return found;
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
	int64_t place = sequencer->incoming.place;
	bool back =
		place < sequencer->current.place && order_reach(sequencer->order, place - 1) < place;
	place = back ? place - 1
				 : (place > sequencer->current.place ? place : sequencer->current.place) + 1;
	sequencer->destination = place;
	sequencer->incoming = make_slot(sequencer, place);
}

void sequencer_skip_current(struct sequencer *sequencer) {
	/* Outside a fade, the incoming cue is the one that was asked for. */
	sequencer->commanded = sequencer->commanded && sequencer->fading;
	cut(sequencer, 0);
}

static double fade_progress(const struct sequencer *sequencer) {
	const struct hurry *hurry = &sequencer->hurry;
	double fade = (double)fade_length(sequencer);
	double progress = (double)sequencer->clock / fade;
	if (hurry->active) {
		double shortfall = 1 - (double)fade_end(sequencer) / fade;
		double through = (double)(sequencer->clock - hurry->since) / (double)hurry->length;
		progress += shortfall * through * through;
	}
	return progress;
}

struct sequencer_view sequencer_view(const struct sequencer *sequencer) {
	return (struct sequencer_view){
		.current = sequencer->current.cue,
		.incoming = sequencer->incoming.cue,
		.fading = sequencer->fading,
		.progress = sequencer->fading ? fade_progress(sequencer) : 0,
		.transition = is_revision(sequencer) ? TRANSITION_CROSSFADE
											 : sequencer->current.cue.entry->transition,
		.waiting = is_waiting(sequencer),
		.held = sequencer->held,
	};
}
