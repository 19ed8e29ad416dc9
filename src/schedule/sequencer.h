/*
 * Decides what plays when. It takes elapsed time as an argument and allocates only when it is
 * given a show.
 *
 * There are always two cues: the current one, and the one that will follow it, which the player
 * prepares on its free deck. A fade starts only once the player says that cue is ready. A command
 * in mid-fade hurries that fade smoothly to its end, and the next fade follows.
 * The crossfader mixes the same two cues by hand. The current one is then whichever shows more.
 * A show of one entry never fades by itself; `next` fades to a fresh start of it.
 */
#pragma once

#include "show/show.h"

/* The crossfader mixes deck A and deck B, and each deck holds one cue. */
#define DECK_COUNT 2

/* One playing of an entry. */
struct cue {
	const struct show_entry *entry;
	uint64_t serial; /* differs for every cue, and is never 0 */
	uint64_t seed;
};

struct sequencer_view {
	struct cue current;
	struct cue incoming;
	bool fading;
	double progress; /* 0..1 through the fade, not eased; 0 unless fading */
	enum transition transition; /* of the fade that is under way, or comes next */
	bool waiting; /* a fade is due, and only the incoming cue's readiness holds it back */
	/* ns until a fade is due by itself: 0 while fading or waiting, INT64_MAX if none ever is */
	int64_t remaining;
	bool held;
	bool manual; /* the crossfader mixes the cues, or will once the incoming one is ready */
	double fader; /* 0 is deck A, 1 deck B */
	bool on_deck_b; /* where the current cue is */
	const struct show *show; /* from which new cues come */
};

struct sequencer;

/* NULL if out of memory. */
struct sequencer *sequencer_create(const struct show *show, uint64_t seed);
void sequencer_destroy(struct sequencer *sequencer);

uint64_t sequencer_seed(const struct sequencer *sequencer);
/* For the show of the next switch. */
void sequencer_set_seed(struct sequencer *sequencer, uint64_t seed);

/* `ready` is the serial of the incoming cue once the player has prepared it, else 0. */
void sequencer_advance(struct sequencer *sequencer, int64_t elapsed, uint64_t ready);

/* Lets time pass that nobody sees, in which every cue counts as ready. */
void sequencer_pass(struct sequencer *sequencer, int64_t elapsed);

/*
 * Takes up another show. In a `revision` of the last one, each cue whose preset is still there
 * keeps its serial and seed and gets the new entry, and the clock, the crossfader and what is cued
 * stay as they are. If the preset on screen is gone, a short crossfade leads to the top. Any other
 * show starts from its top, by the usual fade.
 * The old show must live while sequencer_uses says so. False, with no change, if out of memory.
 */
bool sequencer_switch(struct sequencer *sequencer, const struct show *show, bool revision);
/* Whether a cue comes from this show, or from another that was loaded with it. */
bool sequencer_uses(const struct sequencer *sequencer, const struct show *show);

/* Commands add up: three in quick succession lead three places on. */
void sequencer_next(struct sequencer *sequencer);
void sequencer_previous(struct sequencer *sequencer);
/* False if the show has neither an entry nor a guest with a preset of that name. */
bool sequencer_goto(struct sequencer *sequencer, const char *name);
/* Fades to entry `number`, counted from 1, or without `go` only cues it. False if there is none. */
bool sequencer_choose(struct sequencer *sequencer, int number, bool go);
/* Cues the entry after the incoming one, or with -1 the one before. */
void sequencer_cue_step(struct sequencer *sequencer, int step);

/* A fade under way is hurried to its end first. A later command takes the mix back from it. */
void sequencer_set_fader(struct sequencer *sequencer, double position);
/* An offset to that position, for modulators. */
void sequencer_offset_fader(struct sequencer *sequencer, double offset);
/* Lets the crossfader fall to its nearer end. */
void sequencer_let_go(struct sequencer *sequencer);

/* Stops the clock as a hold does, for reasons of the caller's own. */
void sequencer_set_paused(struct sequencer *sequencer, bool waiting);
/* Stops or restarts the current cue's clock. A fade under way finishes, and commands still work. */
void sequencer_toggle_hold(struct sequencer *sequencer);
/* Replaces an incoming cue that cannot be played with the one after it. Not during a fade. */
void sequencer_skip_incoming(struct sequencer *sequencer);
/* Cuts from a current cue that cannot be played to the incoming one. */
void sequencer_skip_current(struct sequencer *sequencer);

struct sequencer_view sequencer_view(const struct sequencer *sequencer);

/* The rest is for schedule/sync.h, which keeps time in the sequencer's place. */

struct timeline;

/* The places are those of the timeline. A guest, or a cue of an earlier show, is at INT64_MIN. */
struct sequencer_position {
	int64_t current, incoming;
	int64_t played; /* ns for which the current cue has had the screen to itself, if not fading */
	bool detour; /* the current cue was asked for, or stands in for one that was skipped */
	bool stopped; /* held or waiting */
	bool commanded; /* a fade has been asked for, and has not begun */
	bool replaced; /* the cue on screen is of an earlier show */
};
struct sequencer_position sequencer_position(const struct sequencer *sequencer);
/* NULL unless the show has `sync`. Good until the next switch. */
struct timeline *sequencer_timeline(const struct sequencer *sequencer);

/* Only before anything has been played. */
void sequencer_start_at(struct sequencer *sequencer, int64_t place);
/* Fades to `place` as a command does, but not as a detour; `briefly`, by a short crossfade. */
void sequencer_lead(struct sequencer *sequencer, int64_t place, bool briefly);
/*
 * The fade out of the current cue leads to `place`, and begins `due` ns after the end of the coming
 * advance. If that is past, it runs at up to twice or half its speed to be where it should.
 */
void sequencer_plan(struct sequencer *sequencer, int64_t place, int64_t due);
