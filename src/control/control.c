/*
 * Knobs belong to cues. A control moves the cues that are on screen, so nothing changes by itself
 * in mid-fade. A new cue starts as written, except that it takes over the `picture.` knobs.
 */
#include "control/control.h"

#include <linux/input-event-codes.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "control/drift.h"
#include "control/knob.h"

#define MIDI_MAX 127
/* Past this share of its travel, an axis is a pressed button. A stick at rest is at one half. */
#define AXIS_PRESSED 0.75

#define KEY_ACTION(key, what) \
	{ .source = {.kind = SOURCE_KEY, .code = (key)}, .kind = BINDING_ACTION, .action = (what) }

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

/* The knobs of one cue. */
struct panel {
	uint64_t serial;
	const struct system *system;
	double shown[PARAM_MAX];
	struct knob knobs[PARAM_MAX];
	bool lasting[COMMON_PARAM_COUNT]; /* last moved through `picture.` */
};

/* A binding, and what its action needs to remember between events. */
struct route {
	const struct binding *binding;
	double travel;
	int64_t steps;
};

/* Follows the sequencer and the screen, so even a reader of the control brings it up to date. */
struct stage {
	struct panel current;
	struct panel incoming;
	bool fading;
};

struct control {
	struct sequencer *sequencer;
	struct stage *stage;
	bool quit;
	size_t route_count;
	struct route *routes;
};

static void panel_init(struct panel *panel, const struct cue *cue) {
	const struct preset *preset = cue->entry->preset;
	*panel = (struct panel){.serial = cue->serial, .system = preset->system};
	memcpy(panel->shown, preset->values, sizeof(panel->shown));
}

static void panel_inherit(struct panel *panel, const struct panel *from) {
	for (int i = 0; i < COMMON_PARAM_COUNT; i++) {
		panel->lasting[i] = from->lasting[i];
		panel->knobs[i] = from->lasting[i] ? from->knobs[i] : (struct knob){0};
	}
}

/* Catches up with the sequencer, which the player drives too. */
static void follow(const struct control *control) {
	struct stage *stage = control->stage;
	struct sequencer_view view = sequencer_view(control->sequencer);
	if (view.current.serial != stage->current.serial) {
		if (view.current.serial != stage->incoming.serial) {
			panel_init(&stage->incoming, &view.current);
			panel_inherit(&stage->incoming, &stage->current);
		}
		stage->current = stage->incoming;
	}
	bool fresh = view.incoming.serial != stage->incoming.serial;
	if (fresh) {
		panel_init(&stage->incoming, &view.incoming);
	}
	if (fresh || !view.fading) {
		panel_inherit(&stage->incoming, &stage->current);
	}
	stage->fading = view.fading;
}

static bool is_bound(const struct show *show, const struct source *source) {
	for (size_t i = 0; i < show->binding_count; i++) {
		const struct source *bound = &show->bindings[i].source;
		if (bound->kind == source->kind && bound->code == source->code) {
			return true;
		}
	}
	return false;
}

static bool has_effect(const struct binding *binding) {
	return binding->kind == BINDING_PARAM ||
		(binding->kind == BINDING_ACTION && binding->action != ACTION_NONE);
}

static void release_buttons(struct panel *panel) {
	for (int i = 0; i < PARAM_MAX; i++) {
		panel->knobs[i].button = NULL;
	}
}

bool control_rebind(struct control *control, const struct show *show) {
	struct route *routes = calloc(show->binding_count + COUNT_OF(built_in), sizeof(*routes));
	release_buttons(&control->stage->current);
	release_buttons(&control->stage->incoming);
	free(control->routes);
	control->routes = routes;
	control->route_count = 0;
	if (!routes) {
		return false;
	}
	for (size_t i = 0; i < show->binding_count; i++) {
		if (has_effect(&show->bindings[i])) {
			routes[control->route_count++].binding = &show->bindings[i];
		}
	}
	for (size_t i = 0; i < COUNT_OF(built_in); i++) {
		if (!is_bound(show, &built_in[i].source)) {
			routes[control->route_count++].binding = &built_in[i];
		}
	}
	return true;
}

struct control *control_create(const struct show *show, struct sequencer *sequencer) {
	struct control *control = calloc(1, sizeof(*control));
	if (!control) {
		return NULL;
	}
	control->sequencer = sequencer;
	control->stage = calloc(1, sizeof(struct stage));
	if (!control->stage || !control_rebind(control, show)) {
		control_destroy(control);
		return NULL;
	}
	follow(control);
	return control;
}

void control_destroy(struct control *control) {
	if (control) {
		free(control->routes);
		free(control->stage);
		free(control);
	}
}

static bool panel_set(struct panel *panel, const struct system *system, int index, double value) {
	if (system && system != panel->system) {
		return false;
	}
	if (index < COMMON_PARAM_COUNT) {
		panel->lasting[index] = !system;
	}
	knob_put(&panel->knobs[index], &panel->system->params[index], value);
	panel->shown[index] = value;
	return true;
}

bool control_set(struct control *control, const struct system *system, int index, double value) {
	follow(control);
	struct stage *stage = control->stage;
	bool incoming = stage->fading && panel_set(&stage->incoming, system, index, value);
	return panel_set(&stage->current, system, index, value) || incoming;
}

void control_reset(struct control *control) {
	follow(control);
	for (int i = 0; i < PARAM_MAX; i++) {
		control->stage->current.knobs[i].turned = false;
		control->stage->incoming.knobs[i].turned = false;
	}
}

const double *control_shown(const struct control *control) {
	follow(control);
	return control->stage->current.shown;
}

/* 0..1 for a control that has a position. */
static double travel_of(const struct event *event) {
	if (event->kind == EVENT_MIDI_CC) {
		return (double)event->value / MIDI_MAX;
	}
	double span = (double)event->max - event->min;
	return span > 0 ? ((double)event->value - event->min) / span : 0;
}

static void move_knob(
	struct panel *panel, const struct binding *binding, const struct event *event) {
	if (binding->system && binding->system != panel->system) {
		return;
	}
	struct knob *knob = &panel->knobs[binding->index];
	double shown = panel->shown[binding->index];
	if (binding->index < COMMON_PARAM_COUNT) {
		panel->lasting[binding->index] = !binding->system;
	}
	switch (event->kind) {
	case EVENT_MIDI_CC:
	case EVENT_ABSOLUTE:
		knob_set(knob, binding, shown, travel_of(event));
		break;
	case EVENT_RELATIVE:
		knob_step(knob, binding, shown, event->value);
		break;
	case EVENT_MIDI_NOTE:
	case EVENT_KEY:
		knob_press(knob, binding, shown, event->value != 0);
		break;
	}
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

static void act(struct control *control, enum action action, int direction) {
	if (direction == 0) {
		return;
	}
	if (action == ACTION_NEXT || action == ACTION_PREVIOUS) {
		if ((action == ACTION_NEXT) == (direction > 0)) {
			sequencer_next(control->sequencer);
		} else {
			sequencer_previous(control->sequencer);
		}
	} else if (action == ACTION_HOLD && direction > 0) {
		sequencer_toggle_hold(control->sequencer);
	} else if (action == ACTION_QUIT && direction > 0) {
		control->quit = true;
	}
}

static bool listens_to(const struct binding *binding, enum event_kind kind, int code) {
	return binding->source.kind == source_of_event[kind] && binding->source.code == code;
}

static void handle(void *data, const struct event *event) {
	struct control *control = data;
	follow(control);
	for (size_t i = 0; i < control->route_count; i++) {
		struct route *route = &control->routes[i];
		const struct binding *binding = route->binding;
		if (!listens_to(binding, event->kind, event->code) ||
			(binding->source.channel != 0 && binding->source.channel != event->channel)) {
			continue;
		}
		if (binding->kind == BINDING_ACTION) {
			act(control, binding->action, firing(route, event));
			continue;
		}
		move_knob(&control->stage->current, binding, event);
		if (control->stage->fading) {
			move_knob(&control->stage->incoming, binding, event);
		}
	}
	follow(control);
}

static bool wants(void *data, enum event_kind kind, int code) {
	const struct control *control = data;
	for (size_t i = 0; i < control->route_count; i++) {
		if (listens_to(control->routes[i].binding, kind, code)) {
			return true;
		}
	}
	return false;
}

struct event_sink control_sink(struct control *control) {
	return (struct event_sink){.handle = handle, .wants = wants, .data = control};
}

bool control_quit_requested(const struct control *control) {
	return control->quit;
}

static void panel_advance(struct panel *panel, int64_t elapsed) {
	for (int i = 0; i < panel->system->param_count; i++) {
		knob_advance(&panel->knobs[i], &panel->system->params[i], elapsed);
	}
}

void control_advance(struct control *control, int64_t elapsed) {
	follow(control);
	panel_advance(&control->stage->current, elapsed);
	panel_advance(&control->stage->incoming, elapsed);
}

void control_values(
	const struct control *control, const struct cue *cue, int64_t age, double values[PARAM_MAX]) {
	follow(control);
	struct panel *panel = cue->serial == control->stage->current.serial ? &control->stage->current
		: cue->serial == control->stage->incoming.serial                ? &control->stage->incoming
																		: NULL;
	const struct system *system = cue->entry->preset->system;
	memset(values, 0, PARAM_MAX * sizeof(*values));
	for (int i = 0; i < system->param_count; i++) {
		const struct param *param = &system->params[i];
		if (!param_is_numeric(param)) {
			continue;
		}
		double value = drift_value(cue, i, age);
		values[i] = param_clamp(param, panel ? knob_value(&panel->knobs[i], param, value) : value);
	}
	if (panel) {
		memcpy(panel->shown, values, sizeof(panel->shown));
	}
}
