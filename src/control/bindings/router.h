/*
 * Events in, moves and actions on the desk out, as the bindings and profiles say; and LEDs back.
 * It allocates only when a device or a binding comes or goes.
 */
#pragma once

#include "base/clock.h"
#include "control/bindings/gesture.h"
#include "control/control.h"
#include "show/stored/learned.h"

#define ROUTER_SLOTS 128
#define LEARNING_TIME (30 * NS_PER_SECOND)

/* Any function may be NULL. */
struct router_listener {
	/* Is offered the keys and EVENT_LOST of unbarred devices first. True if it has used this. */
	bool (*take_key)(void *data, const struct event *event);
	/* Learning has ended with this binding, or with NULL because too many have been learned. */
	void (*learned)(void *data, const struct binding *binding);
	void *data;
	/* Gets what unbarred devices do while they are diverted. */
	void (*gesture)(void *data, const struct gesture *gesture);
};

struct router;

/* NULL if out of memory. */
struct router *router_create(struct control *control, const struct show *show);
void router_destroy(struct router *router);
void router_set_listener(struct router *router, struct router_listener listener);
struct event_sink router_sink(struct router *router);
/* How the first screen is mounted, which turns touches unless the playlist gives a rotation. */
void router_set_orientation(struct router *router, int orientation);

/* After each of the next six calls, and after learning ends, the sink may want other devices. */

/* Takes up another show, while the last one is still there. A binding that is unchanged keeps its
 * state. Any other is released. */
void router_rebind(struct router *router, const struct show *show);
/* Binds the next control that clearly moves. NULL gives up. */
void router_learn(struct router *router, const struct target_ref *target);
/* Call once a frame. True if it has just given up, LEARNING_TIME after the first such call. */
bool router_expire_learning(struct router *router, int64_t now);
/* While `diverted`, every control goes to the listener, and bindings hear only releases. */
void router_set_gesture_mode(struct router *router, bool gesture_mode);
/* As learned_apply. */
bool router_change_learned(struct router *router, const struct learned_change *change);
/* Plays a copy of these in place of the learned bindings that it has. */
void router_set_learned(struct router *router, const struct learned *learned);

/* What is waiting for a control, or NULL. */
const struct target_ref *router_learning(const struct router *router);
const struct learned *router_learned(const struct router *router);

/* Call once a frame. A button that is held counts as a touch, so that no visit ends under it. */
void router_touch_held(struct router *router);
/* Call once a frame. */
void router_update_leds(struct router *router);
/* Puts every LED out, for good. */
void router_turn_off_leds(struct router *router);

/* The time of the earliest event that has changed anything since the last call, or 0. */
int64_t router_take_event_time(struct router *router);

/* NULL if the slot is free. */
const struct device *router_device(const struct router *router, int slot);
bool router_is_barred(const struct router *router, int slot);
