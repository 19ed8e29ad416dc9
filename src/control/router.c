#include "control/router.h"

#include <linux/input-event-codes.h>
#include <stdlib.h>

#include "base/maths.h"

#define MIDI_MAX 127
/* Past this share of its travel, an axis is a pressed button. A stick at rest is at one half. */
#define AXIS_PRESSED 0.75

#define KEY_ACTION(key, what) \
	{ \
		.source = {.kind = SOURCE_KEY, .code = (key)}, .ref = { \
			.kind = TARGET_ACTION, \
			.index = (what) \
		} \
	}

/* The page keys are what a presenter's remote sends. */
static const struct binding built_in[] = {
	KEY_ACTION(KEY_RIGHT, ACTION_NEXT),
	KEY_ACTION(KEY_PAGEDOWN, ACTION_NEXT),
	KEY_ACTION(KEY_LEFT, ACTION_PREVIOUS),
	KEY_ACTION(KEY_PAGEUP, ACTION_PREVIOUS),
	KEY_ACTION(KEY_SPACE, ACTION_HOLD),
	KEY_ACTION(KEY_ESC, ACTION_QUIT),
	KEY_ACTION(KEY_Q, ACTION_QUIT),
};

static const enum source_kind source_of_event[] = {
	[EVENT_MIDI_CC] = SOURCE_MIDI_CC,
	[EVENT_MIDI_NOTE] = SOURCE_MIDI_NOTE,
	[EVENT_KEY] = SOURCE_KEY,
	[EVENT_RELATIVE] = SOURCE_RELATIVE,
	[EVENT_ABSOLUTE] = SOURCE_ABSOLUTE,
};

/* A binding, and what its action needs to remember between events. */
struct route {
	const struct binding *binding;
	double travel;
	int64_t steps;
};

struct router {
	struct control *control;
	size_t route_count;
	struct route routes[];
};

static bool is_bound(const struct show *show, const struct source *source) {
	for (size_t i = 0; i < show->binding_count; i++) {
		const struct source *bound = &show->bindings[i].source;
		if (bound->kind == source->kind && bound->code == source->code) {
			return true;
		}
	}
	return false;
}

struct router *router_create(struct control *control, const struct show *show) {
	size_t routes = show->binding_count + COUNT_OF(built_in);
	struct router *router = calloc(1, sizeof(*router) + routes * sizeof(struct route));
	if (!router) {
		return NULL;
	}
	router->control = control;
	for (size_t i = 0; i < show->binding_count; i++) {
		const struct target_ref *target = &show->bindings[i].ref;
		if (target->kind != TARGET_ACTION || target->index != ACTION_NONE) {
			router->routes[router->route_count++].binding = &show->bindings[i];
		}
	}
	for (size_t i = 0; i < COUNT_OF(built_in); i++) {
		if (!is_bound(show, &built_in[i].source)) {
			router->routes[router->route_count++].binding = &built_in[i];
		}
	}
	return router;
}

void router_destroy(struct router *router) {
	free(router);
}

/* 0..1 for a control that has a position. */
static double travel_of(const struct event *event) {
	if (event->kind == EVENT_MIDI_CC) {
		return (double)event->value / MIDI_MAX;
	}
	double span = (double)event->max - event->min;
	return span > 0 ? ((double)event->value - event->min) / span : 0;
}

static void move(
	struct control *control, const struct binding *binding, const struct event *event) {
	const struct param *param = binding->ref.param;
	if (event->kind == EVENT_MIDI_NOTE || event->kind == EVENT_KEY) {
		control_press(control, &binding->ref, binding->to, event->value != 0);
		return;
	}
	double travel = travel_of(event);
	double value;
	if (event->kind == EVENT_RELATIVE && control_get(control, &binding->ref, &value)) {
		travel = param_position(param, binding->from, binding->to, value) +
			(double)event->value / binding->steps;
	}
	control_move(control, &binding->ref,
		param_between(param, binding->from, binding->to, clamp(travel, 0, 1)));
}

/* 1 if the event fires its action, -1 if a dial fires it backwards, else 0. */
static int firing(struct route *route, const struct event *event) {
	if (event->kind == EVENT_MIDI_NOTE || event->kind == EVENT_KEY) {
		return event->value != 0;
	}
	if (event->kind == EVENT_RELATIVE) {
		route->steps += event->value;
		int64_t whole = route->steps / route->binding->steps;
		route->steps %= route->binding->steps;
		return (whole > 0) - (whole < 0);
	}
	bool midi = event->kind == EVENT_MIDI_CC;
	double threshold = midi ? 0.5 : AXIS_PRESSED;
	double before = route->travel;
	route->travel = travel_of(event);
	/* Some CC buttons send 127 at each press and nothing at the release. */
	bool again = midi && before == 1 && route->travel == 1;
	return again || (route->travel > threshold && before <= threshold);
}

static void act(struct control *control, struct target_ref action, int direction) {
	bool turns = action.index == ACTION_NEXT || action.index == ACTION_PREVIOUS;
	if (direction < 0 && turns) {
		action.index = action.index == ACTION_NEXT ? ACTION_PREVIOUS : ACTION_NEXT;
	}
	if (direction > 0 || (direction < 0 && turns)) {
		control_fire(control, &action);
	}
}

static bool listens_to(const struct binding *binding, enum event_kind kind, int code) {
	return binding->source.kind == source_of_event[kind] && binding->source.code == code;
}

static void handle(void *data, const struct event *event) {
	struct router *router = data;
	if (event->kind > EVENT_MIDI_NOTE &&
		(event->kind < EVENT_KEY || event->kind > EVENT_ABSOLUTE)) {
		return;
	}
	for (size_t i = 0; i < router->route_count; i++) {
		struct route *route = &router->routes[i];
		const struct binding *binding = route->binding;
		if (!listens_to(binding, event->kind, event->code) ||
			(binding->source.channel != 0 && binding->source.channel != event->channel)) {
			continue;
		}
		control_touch(router->control);
		control_announce(router->control, &binding->ref, 0);
		if (binding->ref.kind == TARGET_ACTION) {
			act(router->control, binding->ref, firing(route, event));
		} else {
			move(router->control, binding, event);
		}
	}
}

static enum interest wants(void *data, const struct device *device) {
	const struct router *router = data;
	for (size_t i = 0; i < router->route_count; i++) {
		const struct source *source = &router->routes[i].binding->source;
		bool midi = source->kind == SOURCE_MIDI_CC || source->kind == SOURCE_MIDI_NOTE;
		int type = source->kind == SOURCE_KEY ? EV_KEY
			: source->kind == SOURCE_RELATIVE ? EV_REL
											  : EV_ABS;
		if (midi ? device->kind == DEVICE_MIDI
				 : capabilities_have(device->capabilities, type, source->code)) {
			return INTEREST_GRAB;
		}
	}
	return INTEREST_NONE;
}

static int attach(void *data, const struct device *device) {
	(void)data;
	(void)device;
	return 0;
}

static void detach(void *data, int slot) {
	(void)data;
	(void)slot;
}

struct event_sink router_sink(struct router *router) {
	return (struct event_sink){wants, attach, detach, handle, router};
}
