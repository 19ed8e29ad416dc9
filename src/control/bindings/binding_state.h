/* Private to the router: one binding on one device, and what it remembers between events. */
#pragma once

#include "control/bindings/encoding.h"
#include "control/state.h"

struct binding_state {
	const struct binding *binding;
	bool for_visitor; /* its actions are a visitor's, not an operator's */
	double travel; /* 0..1, where the control is; NaN until it has been heard */
	double left_at; /* where along the travel it left its target; NaN unless it has hold of it */
	double anchor; /* where it was when it last moved by more than jitter */
	uint64_t generation; /* the desk's, at that time */
	int64_t steps; /* towards the next firing */
	int64_t steps_since_touch; /* steps since it last moved by more than jitter */
	struct counter counter;
	int chosen; /* the entry that it last chose */
	bool down;
	bool deflected; /* it is a pitch wheel, a shuttle or aftertouch, and is not at rest */
	double held; /* the value that it holds its target at */
	unsigned releases; /* so far */
};

struct binding_state binding_state_of(const struct binding *binding, bool for_visitor);

/* False if it was only jitter, or changed nothing that could show. */
bool binding_state_handle(
	struct binding_state *state, struct control *control, const struct movement *movement);
/* Whether a hand is on it: a button that keeps its target in place is down, or it is deflected. */
bool binding_state_is_held(const struct binding_state *state);
/* As if the hand had come off it: a button is released, and a shuttle springs back. */
void binding_state_release(struct binding_state *state, struct control *control);

/* Where along the control's travel its target is, before inversion. False if that is not there. */
bool binding_state_target_position(
	const struct binding_state *state, const struct control *control, double *position);
enum led binding_state_led(const struct binding_state *state, const struct control *control);
