/* Events in, this frame's parameter values out. No GL, no devices, no allocation in a frame. */
#pragma once

#include "input/event.h"
#include "show/sequencer.h"

struct control;

/* Transport actions go straight to `sequencer`. Both arguments must outlive the control. */
struct control *control_create(const struct show *show, struct sequencer *sequencer);
void control_destroy(struct control *control);

/* Takes up another show's bindings, and forgets the last one's. False if out of memory. */
bool control_rebind(struct control *control, const struct show *show);

/*
 * Puts a parameter of the cues on screen at `value`, at once, as if a knob had moved it. `system`
 * is NULL for a common parameter in every system. False if no cue on screen has that parameter.
 */
bool control_set(struct control *control, const struct system *system, int index, double value);
/* Lets every parameter glide back to what its preset says. */
void control_reset(struct control *control);
/* The current cue's values, as last shown or set. */
const double *control_shown(const struct control *control);

struct event_sink control_sink(struct control *control);
bool control_quit_requested(const struct control *control);

/* Moves the smoothing on. Call once a frame, after sequencer_advance. */
void control_advance(struct control *control, int64_t elapsed);

/*
 * The values of `cue` once it has been simulated for `age` ns: its preset, then its drift, then the
 * knobs. Every one is within its parameter's range. They are remembered, as what a knob that is
 * first touched glides away from.
 */
void control_values(
	const struct control *control, const struct cue *cue, int64_t age, double values[PARAM_MAX]);
