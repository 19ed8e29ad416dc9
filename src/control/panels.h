/*
 * Private to control/: the knobs of the two cues. A control moves the cues that are on screen, so
 * nothing changes by itself in mid-fade. A new cue starts as written, except that it takes over the
 * `picture.` knobs. A value that a reload changes takes the place of its knob.
 */
#pragma once

#include "control/knob.h"
#include "schedule/sync.h"

struct panel {
	uint64_t serial;
	const struct preset *preset; /* as of the last panels_follow */
	const struct system *system;
	double shown[PARAM_MAX]; /* with drift and knobs, but no macros or modulators */
	struct knob knobs[PARAM_MAX];
	bool lasting[COMMON_PARAM_COUNT]; /* last moved through `picture.` */
	/* Each macro's macro_neutral from when the cue came on screen. It relaxes with the macro. */
	struct knob neutrals[MACRO_COUNT];
	bool seen; /* it has been on screen */
	bool timed; /* it drifts by `age`, and not by how long it has been simulated */
	int64_t age;
};

struct panels {
	struct panel current, incoming;
	bool fading;
	/* For the owner to keep up to date: where each macro is heading, and where it relaxes to. */
	double macro_goals[MACRO_COUNT], macro_rests[MACRO_COUNT];
};

/* Catches up with the sequencer, which others drive too. True if a reload has changed a value. */
bool panels_follow(struct panels *panels, const struct sequencer *sequencer);
void panels_advance(struct panels *panels, int64_t elapsed);
/* Keeps the cues' drift to the timeline's ages, with no jump in one that is on screen. */
void panels_keep_time(struct panels *panels, const struct sync_view *sync, int64_t elapsed);
/* As knob_release on each. Done `slowly`, it spares those that are kept. */
void panels_release(struct panels *panels, bool slowly);
/* As knob_expire on each. True if any has been let go. */
bool panels_expire(struct panels *panels, int64_t elapsed, int64_t limit);

/* Fills `found` with those on screen that have the parameter, the current one first. */
int panels_with(struct panels *panels, const struct target_ref *target, struct panel *found[2]);

/* The cue's values with drift and knobs. They are remembered, as what a knob starts from. */
void panels_values(struct panels *panels, const struct cue *cue, int64_t age, double *values);
/* The macros' positions as they act on the cue: see macro_neutral. */
void panels_macros(
	struct panels *panels, const struct cue *cue, const double *positions, double *macros);
