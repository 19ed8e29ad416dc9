/* Events in, this frame's parameter values out. No GL, no devices, no allocation after create. */
#pragma once

#include "input/event.h"
#include "show/sequencer.h"

struct control;

/* Transport actions go straight to `sequencer`. Both arguments must outlive the control. */
struct control *control_create(const struct show *show, struct sequencer *sequencer);
void control_destroy(struct control *control);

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
