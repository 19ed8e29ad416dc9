/*
 * One binding on one device. It turns the movements of its control into commands, and remembers
 * what it needs to between them. Only the router uses it.
 *
 * A control's travel is its physical range, from 0 to 1.
 */
#pragma once

#include "control/bindings/encoding.h"
#include "control/state.h"

struct binding_state {
	const struct binding *binding;
	struct control *control;
	enum command_origin origin; /* whoever uses the device: a visitor or an operator */
	double travel; /* where the control is; NaN until it has sent a value */
	double left_at; /* the travel at which it left its target; NaN unless it has picked that up */
	double anchor; /* its travel when it last moved by more than jitter */
	uint64_t generation; /* the control state's generation at that time */
	int64_t steps; /* steps counted towards the next firing of an action */
	int64_t steps_since_touch;
	struct counter counter;
	int chosen; /* the number of the entry that it last chose */
	bool down;
	bool deflected; /* it is a pitch wheel, a shuttle or aftertouch, and is not at rest */
	double held; /* the value at which a button holds its target */
	unsigned releases; /* how often the button has been released */
};

/* The state of a control that has sent nothing yet. The caller sets `binding`. */
struct binding_state binding_state_at_rest(struct control *control, enum command_origin origin);

/* Applies the commands that a movement calls for. Returns false if nothing visible changed. */
bool binding_state_handle(struct binding_state *state, const struct movement *movement);
/* Whether someone is holding the control: a momentary button is down, or it is deflected. */
bool binding_state_is_held(const struct binding_state *state);
/* Acts as if the control had been let go: a button is released, and a shuttle springs back. */
void binding_state_release(struct binding_state *state);

/*
 * Finds the travel that matches the target's value, before any inversion. Returns false if the
 * target has no value now.
 */
bool binding_state_target_position(const struct binding_state *state, double *position);
enum led binding_state_led(const struct binding_state *state);
