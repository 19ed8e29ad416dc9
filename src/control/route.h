/* Private to the router: one binding on one device, and what it remembers between events. */
#pragma once

#include "control/control.h"
#include "control/sources.h"

struct route {
	const struct binding *binding;
	bool for_visitor; /* its actions are a visitor's, not an operator's */
	double travel; /* 0..1, where the control is; NaN until it has been heard */
	double left; /* where along the travel it left its target; NaN unless it has hold of it */
	double anchor; /* where it was when it last moved by more than jitter */
	uint64_t epoch; /* the desk's, at that time */
	int64_t steps; /* towards the next firing */
	int64_t drift; /* steps since it last moved by more than jitter */
	int count; /* a counter's last value */
	bool counting;
	int chosen; /* the entry that it last chose */
	bool down;
	bool deflected; /* it is a pitch wheel, a shuttle or aftertouch, and is not at rest */
	double held; /* the value that it holds its target at */
	unsigned releases; /* so far */
};

struct route route_of(const struct binding *binding, bool for_visitor);

/* False if it was only jitter, or changed nothing that could show. */
bool route_work(struct route *route, struct control *control, const struct movement *movement);
/* How far an endless control has just turned, before inversion. */
int64_t route_steps(struct route *route, const struct movement *movement);
/* Whether a hand is on it: a button that keeps its target in place is down, or it is deflected. */
bool route_is_held(const struct route *route);
/* As if the hand had come off it: a button is released, and a shuttle springs back. */
void route_let_go(struct route *route, struct control *control);

/* Where along the control's travel its target is, before inversion. False if that is not there. */
bool route_position(const struct route *route, const struct control *control, double *position);
enum led route_led(const struct route *route, const struct control *control);
