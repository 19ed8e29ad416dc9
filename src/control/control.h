/*
 * The desk: every target's live state, and from that this frame's parameter values. It has no GL
 * and no devices, takes time as an argument, and allocates only when it is given a show.
 *
 * A value is the preset's, then its drift, then its knob, then the macros, then the modulators.
 */
#pragma once

#include "control/modulation.h"
#include "schedule/sync.h"
#include "show/target.h"

struct control;

/* Both arguments must outlive the control. NULL if out of memory. */
struct control *control_create(const struct show *show, struct sequencer *sequencer);
void control_destroy(struct control *control);
/*
 * Takes up the show that the sequencer has just been given, while the last one is still there, and
 * then forgets that. Only what is written differently changes. False if out of memory.
 */
bool control_rebind(struct control *control, const struct show *show);

/* Hears every action that is fired, so as to carry out those that need more than the desk has. */
struct control_listener {
	void (*act)(void *data, const struct target_ref *action);
	void *data;
};
void control_listen(struct control *control, struct control_listener listener);

/* The calls below that take a value return false if the target is not on screen, or not there. */

/* Where the target is, or is heading, before macros and modulators. */
bool control_get(const struct control *control, const struct target_ref *target, double *value);
/* The same, but with the value of a button that is held down: for whatever displays the target. */
bool control_read(const struct control *control, const struct target_ref *target, double *value);
/* Glides there, as a knob does. */
bool control_move(struct control *control, const struct target_ref *target, double value);
/* Goes there at once, and stays there when the knobs relax. */
bool control_set(struct control *control, const struct target_ref *target, double value);
/* Holds it at `value` while a button is down. The release names the same value. */
bool control_press(
	struct control *control, const struct target_ref *target, double value, bool down);

/* For an operator, or the playlist itself. False if there is no such entry, preset or modulator. */
bool control_fire(struct control *control, const struct target_ref *action);
/*
 * A visitor's hold, freeze or blackout ends with the visit. A visitor cannot lift an operator's
 * blackout.
 */
bool control_fire_for_visitor(struct control *control, const struct target_ref *action);
/* Turns `hold`, `freeze` or `blackout` on or off, for an operator. False for any other action. */
bool control_switch(struct control *control, const struct target_ref *action, bool on);

enum led {
	LED_NONE, /* it would do nothing, like the pad of an entry that is not there */
	LED_OFF,
	LED_READY, /* its preset is on the other deck */
	LED_ON, /* it is in force, or its preset is playing, or for `tap` a beat has just fallen */
};
enum led control_led(const struct control *control, const struct target_ref *action);

/* Changes when values move away from their controls: at a new preset, a set, a reset or a relax. */
uint64_t control_epoch(const struct control *control);

/* A person has just touched a control. With `visitors.idle`, the playlist waits for a while. */
void control_touch(struct control *control);

/* What was last moved or fired by a person, for the overlay. */
struct notice {
	struct target_ref target;
	int pickup; /* the way that the control must move, 1 or -1, before it takes hold; else 0 */
	int64_t age; /* ns; INT64_MAX if there has been none */
};
void control_announce(struct control *control, const struct target_ref *target, int pickup);
const struct notice *control_notice(const struct control *control);

struct modulation *control_modulation(const struct control *control);
struct sequencer *control_sequencer(const struct control *control);

/* What applies to the whole show in this frame. */
struct masters {
	double light; /* 0..1, linear: master brightness and blackout */
	double speed; /* of simulated time; 0 while frozen */
	bool frozen, blackout;
	bool attended; /* a visitor is playing */
	bool may_change; /* a fade that is due may start, as far as the beat goes */
	uint64_t reseeds, bursts; /* so far */
	double macros[MACRO_COUNT];
};
const struct masters *control_masters(const struct control *control);

/* Moves smoothing, modulators and the idle time on. Call once a frame, before sequencer_advance. */
void control_advance(struct control *control, int64_t elapsed);

/* After that, in a live show: keeps drift, the beat and the modulators to a show's timeline. */
void control_keep_time(struct control *control, const struct sync_view *sync, int64_t elapsed);

/* The values of `cue` once it has been simulated for `age` ns. Every one is within its range. */
void control_values(
	const struct control *control, const struct cue *cue, int64_t age, double values[PARAM_MAX]);
/* The current cue's, as they now stand. */
void control_shown(const struct control *control, double values[PARAM_MAX]);

/* The preset that shows most, as it is being played: what a save keeps. */
struct look {
	const struct preset *preset;
	/* They leave out the modulators that add to a value, which would add to it a second time. */
	double values[PARAM_MAX];
	double macros[MACRO_COUNT]; /* the positions that are worked into them */
};
struct look control_look(const struct control *control);
