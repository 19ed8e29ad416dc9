/*
 * The router turns the events of MIDI and evdev devices into commands, as the bindings and the
 * device profiles say. It also learns new bindings, and keeps the devices' LEDs up to date. It
 * allocates only when a device or a binding is added or removed.
 *
 * A barred device is one that visitors use. It cannot quit, save, align, learn or open the menu.
 */
#pragma once

#include "base/clock.h"
#include "control/bindings/gesture.h"
#include "control/control.h"
#include "show/stored/learned.h"

#define ROUTER_SLOTS 128
#define LEARNING_TIME (30 * NS_PER_SECOND)

/* Any of the functions may be NULL. */
struct router_listener {
	/* Gets the keys and EVENT_LOST of unbarred devices first. Returns true if it used the event. */
	bool (*take_key)(void *data, const struct event *event);
	/* Learning has ended with this binding, or with NULL because there are too many bindings. */
	void (*learned)(void *data, const struct binding *binding);
	void *data;
	/* Gets what unbarred devices do in gesture mode. */
	void (*gesture)(void *data, const struct gesture *gesture);
};

struct router;

/* Returns NULL if out of memory. */
struct router *router_create(struct control *control, const struct show *show);
void router_destroy(struct router *router);
void router_set_listener(struct router *router, struct router_listener listener);
/* The sink to which the MIDI and evdev inputs send their devices and events. */
struct event_sink router_sink(struct router *router);
/* Sets how the first screen is mounted. Touches rotate with it, unless the playlist says how. */
void router_set_orientation(struct router *router, int orientation);

/* After any of the next six calls, and after learning ends, recheck which devices to open. */

/*
 * Changes to another show. The previous show must still exist during this call. A binding that is
 * unchanged keeps its state, and any other is released.
 */
void router_rebind(struct router *router, const struct show *show);
/* Binds the next control that clearly moves to `target`. NULL cancels the learning. */
void router_learn(struct router *router, const struct target_ref *target);
/* Call it once a frame. Cancels learning that has lasted LEARNING_TIME, and then returns true. */
bool router_expire_learning(struct router *router, int64_t now);
/* In gesture mode, every control goes to the listener, and the bindings get only releases. */
void router_set_gesture_mode(struct router *router, bool gesture_mode);
/* Changes the learned bindings, and returns what learned_apply returns. */
bool router_change_learned(struct router *router, const struct learned_change *change);
/* Replaces the learned bindings with a copy of these. */
void router_set_learned(struct router *router, const struct learned *learned);

/* The target for which a control is being learned, or NULL. */
const struct target_ref *router_learning(const struct router *router);
const struct learned *router_learned(const struct router *router);

/* Call it once a frame. A held button counts as a touch, so that no visit ends while it is down. */
void router_touch_held(struct router *router);
/* Call it once a frame. It sends only what has changed. */
void router_update_leds(struct router *router);
/* Turns every LED off, for when the player exits. */
void router_turn_off_leds(struct router *router);

/* The time of the earliest event that has changed anything since the last call, or 0. */
int64_t router_take_event_time(struct router *router);

/* The device in a slot, or NULL if the slot is free. */
const struct device *router_device(const struct router *router, int slot);
bool router_is_barred(const struct router *router, int slot);
