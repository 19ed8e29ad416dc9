#include "control/router.h"

#include <stdlib.h>
#include <string.h>

#include "control/feedback.h"
#include "control/gestures.h"
#include "control/interest.h"

struct slot {
	const struct device *device;
	bool barred, on_screen, is_mouse;
	struct patch patch;
	struct feedback feedback;
	struct learner learner;
	struct wide_channel channels[MIDI_CHANNELS];
	struct control_source shuttle; /* that is turned, if `shuttling` */
	bool shuttling;
	int64_t shuttle_time;
	struct movement teacher; /* the event from which a plain CC was last learned */
};

struct router {
	struct control *control;
	const struct show *show;
	struct router_listener listener;
	struct slot *slots[ROUTER_SLOTS];
	/* A change goes into a copy, because the old patches point into the old bindings. */
	struct learned copies[2];
	struct learned *learned;
	bool learning, diverted;
	int64_t learning_ends; /* 0 until router_tire has set it */
	struct target_ref wanted;
	int64_t earliest;
	int orientation;
};

struct router *router_create(struct control *control, const struct show *show) {
	struct router *router = calloc(1, sizeof(*router));
	if (router) {
		router->control = control;
		router->show = show;
		router->learned = &router->copies[0];
	}
	return router;
}

static void free_slot(struct slot *slot) {
	if (slot) {
		patch_finish(&slot->patch);
		feedback_finish(&slot->feedback, NULL);
		free(slot);
	}
}

void router_destroy(struct router *router) {
	for (int i = 0; router && i < ROUTER_SLOTS; i++) {
		free_slot(router->slots[i]);
	}
	free(router);
}

void router_set_orientation(struct router *router, int orientation) {
	router->orientation = orientation;
}

void router_listen(struct router *router, struct router_listener listener) {
	router->listener = listener;
}

static struct slot *slot_at(const struct router *router, int slot) {
	return slot >= 0 && slot < ROUTER_SLOTS ? router->slots[slot] : NULL;
}

static void let_go(struct router *router, struct slot *slot) {
	for (size_t i = 0; i < slot->patch.count; i++) {
		route_let_go(&slot->patch.cords[i].route, router->control);
	}
	slot->shuttling = false;
}

/* The show and the learned bindings that the slot had until now must still be there. */
static void plug(struct router *router, struct slot *slot) {
	struct patch old = slot->patch;
	patch_init(&slot->patch, router->show, router->learned, slot->device);
	patch_inherit(&slot->patch, &old, router->control);
	patch_finish(&old);
	feedback_adopt(&slot->feedback, router->show, slot->device);
	slot->barred = device_is_barred(router->show, slot->device);
}

static void plug_all(struct router *router) {
	for (int i = 0; i < ROUTER_SLOTS; i++) {
		if (router->slots[i]) {
			plug(router, router->slots[i]);
		}
	}
}

void router_rebind(struct router *router, const struct show *show) {
	router->show = show;
	plug_all(router);
}

/* Returns the copy, which may be changed until plug_all. */
static struct learned *switch_to_copy(struct router *router, const struct learned *learned) {
	router->learned = &router->copies[router->learned == &router->copies[0]];
	learned_copy(router->learned, learned);
	return router->learned;
}

bool router_change(struct router *router, const struct learned_change *change) {
	bool done = learned_apply(switch_to_copy(router, router->learned), change);
	plug_all(router);
	return done;
}

void router_adopt(struct router *router, const struct learned *learned) {
	switch_to_copy(router, learned);
	plug_all(router);
}

void router_learn(struct router *router, const struct target_ref *target) {
	router->learning = target != NULL;
	router->learning_ends = 0;
	router->wanted = target ? *target : router->wanted;
	for (int i = 0; i < ROUTER_SLOTS; i++) {
		if (router->slots[i]) {
			memset(router->slots[i]->learner.turned, 0, sizeof(router->slots[i]->learner.turned));
		}
	}
}

bool router_tire(struct router *router, int64_t now) {
	if (router->learning && !router->learning_ends) {
		router->learning_ends = now + LEARNING_TIME;
	}
	bool tired = router->learning && now >= router->learning_ends;
	router->learning &= !tired;
	return tired;
}

void router_divert(struct router *router, bool diverted) {
	router->diverted = diverted && router->listener.feel;
}

const struct target_ref *router_learning(const struct router *router) {
	return router->learning ? &router->wanted : NULL;
}

const struct learned *router_learned(const struct router *router) {
	return router->learned;
}

static enum interest wants(void *data, const struct device *device) {
	const struct router *router = data;
	return interest_in_device(
		router->show, router->learned, device, router->learning || router->diverted);
}

static int attach(void *data, const struct device *device) {
	struct router *router = data;
	int number = 0;
	while (number < ROUTER_SLOTS && router->slots[number]) {
		number++;
	}
	struct slot *slot = number < ROUTER_SLOTS ? calloc(1, sizeof(*slot)) : NULL;
	if (!slot) {
		return NO_SLOT;
	}
	slot->device = device;
	slot->on_screen = capabilities_are_touch_screen(device->capabilities);
	slot->is_mouse = capabilities_have(device->capabilities, EV_KEY, BTN_LEFT) &&
		capabilities_have(device->capabilities, EV_REL, REL_Y);
	plug(router, slot);
	router->slots[number] = slot;
	return number;
}

static void lose(struct router *router, struct slot *slot) {
	let_go(router, slot);
	memset(slot->channels, 0, sizeof(slot->channels));
	if (router->diverted) {
		router->listener.feel(router->listener.data, &(struct gesture){.kind = GESTURE_LOST});
	}
	if (slot->device->kind == DEVICE_EVDEV && !slot->barred && router->listener.take_key) {
		router->listener.take_key(router->listener.data, &(struct event){.kind = EVENT_LOST});
	}
}

static void detach(void *data, int number) {
	struct router *router = data;
	struct slot *slot = slot_at(router, number);
	if (slot) {
		lose(router, slot);
		free_slot(slot);
		router->slots[number] = NULL;
	}
}

/*
 * The kernel drops a relative value of 0, so a shuttle's return to the centre is never heard. But
 * while it is turned, it comes first in each of the device's reports.
 */
static void follow_shuttle(struct router *router, struct slot *slot, const struct movement *next) {
	const struct control_source *source = &slot->shuttle;
	if (!slot->shuttling || next->time == slot->shuttle_time ||
		(next->source.kind == source->kind && next->source.code == source->code)) {
		return;
	}
	slot->shuttling = false;
	patch_release_others(
		&slot->patch, patch_find(&slot->patch, source), source, RANK_NONE, router->control);
}

static void work(struct router *router, struct slot *slot, struct patch_cord *cord,
	const struct movement *movement) {
	for (; cord; cord = patch_next(&slot->patch, cord, &movement->source)) {
		const struct binding *binding = cord->route.binding;
		bool guarded = binding_fires(binding, ACTION_QUIT) || binding_fires(binding, ACTION_SAVE) ||
			binding_fires(binding, ACTION_ALIGN) || binding_fires(binding, ACTION_OVERLAY);
		if (binding_fires(binding, ACTION_NONE) || (guarded && slot->barred)) {
			cord->route.down = false;
			continue;
		}
		if (route_work(&cord->route, router->control, movement) &&
			(router->earliest == 0 || movement->time < router->earliest)) {
			router->earliest = movement->time;
		}
		if (binding->encoding == ENCODING_SHUTTLE) {
			slot->shuttling = true;
			slot->shuttle = movement->source;
			slot->shuttle_time = movement->time;
		}
	}
}

static void dispatch(
	struct router *router, struct slot *slot, const struct movement *meanings, int count) {
	bool reads_nrpn = slot->patch.nrpn_channels >> meanings->source.channel & 1;
	/* Part of an NRPN is not also a plain CC. */
	int first = 0;
	if (reads_nrpn && meanings->in_parameter) {
		first = meanings_are_preamble(meanings, count) ? count : count - 1;
	}

	struct patch_cord *cords[MEANINGS_MAX];
	enum rank best = RANK_NONE;
	for (int i = 0; i < count; i++) {
		cords[i] = patch_find(&slot->patch, &meanings[i].source);
		best = i >= first && cords[i] && cords[i]->rank < best ? cords[i]->rank : best;
	}
	/* A button may have been given another job while it was down. */
	for (int i = 0; i < count; i++) {
		patch_release_others(&slot->patch, cords[i], &meanings[i].source,
			i < first ? RANK_NONE : best, router->control);
	}
	for (int i = first; i < count; i++) {
		if (cords[i] && cords[i]->rank == best) {
			work(router, slot, cords[i], &meanings[i]);
		}
	}
}

/* True if the event is used up. An action is not fired by the press that teaches it. */
static bool bind_learned(struct router *router, struct slot *slot, struct binding binding) {
	binding.device = slot->device->name;
	bool added = router_change(router, &(struct learned_change){LEARNED_ADD, binding});
	if (router->listener.learned) {
		router->listener.learned(router->listener.data, added ? &binding : NULL);
	}
	struct patch_cord *cord = patch_find(&slot->patch, &binding.source);
	if (cord && added && binding.button == BUTTON_TOGGLE) {
		cord->route.down = true;
	}
	return !binding.ref.param;
}

/* A 14-bit control's first message ever looks like a plain CC, until its other half follows. */
static bool completes_teacher(const struct slot *slot, const struct movement *meanings, int count) {
	const struct movement *teacher = &slot->teacher, *pair = &meanings[count - 1];
	return pair->paired && pair->time - teacher->time < PAIRING_TIME &&
		pair->source.channel == teacher->source.channel &&
		abs(meanings->source.code - teacher->source.code) == PAIRED_CCS &&
		teacher->source.code < 2 * PAIRED_CCS;
}

/* True if the event is used up. */
static bool learn(
	struct router *router, struct slot *slot, const struct movement *meanings, int count) {
	struct binding binding;
	if (!router->learning || slot->barred) {
		learner_note(&slot->learner, meanings);
		if (!completes_teacher(slot, meanings, count)) {
			return false;
		}
		slot->teacher = (struct movement){0};
		return bind_learned(router, slot,
			binding_default(meanings[count - 1].source, ENCODING_PLAIN, &router->wanted));
	}
	if (meanings->source.kind == SOURCE_KEY && meanings->source.code == KEY_ESC &&
		meanings->value) {
		router->learning = false;
		return true;
	}
	if (!learner_judge(&slot->learner, &slot->patch, meanings, count, &router->wanted, &binding)) {
		return false;
	}
	router->learning = false;
	learner_note(&slot->learner, meanings);
	bool plain_cc = binding.source.kind == SOURCE_MIDI_CC && binding.encoding == ENCODING_PLAIN;
	slot->teacher = plain_cc ? *meanings : (struct movement){0};
	return bind_learned(router, slot, binding);
}

/* A release still goes on to the bindings, since the menu may have opened after the press. */
static bool goes_to_menu(struct router *router, struct slot *slot, const struct event *event) {
	bool taken = event->kind == EVENT_KEY && event->code < BTN_MISC && !slot->barred &&
		router->listener.take_key && router->listener.take_key(router->listener.data, event);
	if (taken) {
		control_touch(router->control);
	}
	return taken && event->value != 0;
}

/* True if the event is used up. As with the menu, a release is not. */
static bool divert(
	struct router *router, struct slot *slot, const struct movement *meanings, int count) {
	if (!router->diverted || slot->barred) {
		return false;
	}
	struct gesture gesture;
	bool felt = gesture_of(&slot->learner, &slot->patch, meanings, count, slot->is_mouse, &gesture);
	learner_note(&slot->learner, meanings);
	if (felt) {
		router->listener.feel(router->listener.data, &gesture);
	}
	return !felt || gesture.amount != 0 || gesture.kind == GESTURE_SLIDE;
}

static void handle(void *data, const struct event *event) {
	struct router *router = data;
	if (event_is_timing(event->kind)) {
		modulation_take_midi(control_modulation(router->control), event);
		return;
	}
	struct slot *slot = slot_at(router, event->slot);
	if (slot && event->kind == EVENT_LOST) {
		lose(router, slot);
	}
	struct movement meanings[MEANINGS_MAX];
	int count = slot ? sources_decode(slot->channels, event, meanings) : 0;
	if (count == 0 || divert(router, slot, meanings, count) || goes_to_menu(router, slot, event)) {
		return;
	}
	slot->feedback.channel = event->channel;
	if (slot->on_screen && !(slot->device->in_window && router->show->display.screen_count > 0)) {
		struct screen_config screen = display_screen(&router->show->display, 0);
		screen.rotate = screen_rotation(screen, router->orientation);
		movement_turn_upright(meanings, screen);
	}
	follow_shuttle(router, slot, meanings);
	if (!learn(router, slot, meanings, count)) {
		dispatch(router, slot, meanings, count);
	}
}

struct event_sink router_sink(struct router *router) {
	return (struct event_sink){
		.wants = wants, .attach = attach, .detach = detach, .handle = handle, .data = router};
}

void router_touch_held(struct router *router) {
	for (int i = 0; i < ROUTER_SLOTS; i++) {
		if (router->slots[i] && patch_is_held(&router->slots[i]->patch)) {
			control_touch(router->control);
		}
	}
}

void router_light(struct router *router) {
	for (int i = 0; i < ROUTER_SLOTS; i++) {
		struct slot *slot = router->slots[i];
		if (slot) {
			feedback_send(&slot->feedback, slot->device, &slot->patch, router->control);
		}
	}
}

void router_darken(struct router *router) {
	for (int i = 0; i < ROUTER_SLOTS; i++) {
		if (router->slots[i]) {
			feedback_finish(&router->slots[i]->feedback, router->slots[i]->device);
		}
	}
}

int64_t router_take_earliest(struct router *router) {
	int64_t earliest = router->earliest;
	router->earliest = 0;
	return earliest;
}

const struct device *router_device(const struct router *router, int slot) {
	return slot_at(router, slot) ? router->slots[slot]->device : NULL;
}

bool router_bars(const struct router *router, int slot) {
	return slot_at(router, slot) ? router->slots[slot]->barred : router->show->devices->all_barred;
}
