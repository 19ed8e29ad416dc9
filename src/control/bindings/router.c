/*
 * Keeps a slot for each attached device, and offers each event in turn to gesture mode, the menu,
 * the learner and the device's bindings.
 */
#include "control/bindings/router.h"

#include <stdlib.h>
#include <string.h>

#include "control/apply.h"
#include "control/bindings/leds.h"

struct device_slot {
	const struct device *device;
	bool barred, is_touch_screen, is_mouse;
	struct binding_table table;
	struct leds leds;
	struct learner learner;
	struct midi_channel_state channels[MIDI_CHANNELS];
	struct control_id shuttle; /* the shuttle that is turned, if `shuttling` */
	bool shuttling;
	int64_t shuttle_time;
	struct movement learned_from; /* the event from which a plain CC was last learned */
};

struct router {
	struct control *control;
	const struct show *show;
	struct router_listener listener;
	struct device_slot *slots[ROUTER_SLOTS];
	/* A change goes into the other copy, because the old tables point into the old bindings. */
	struct learned copies[2];
	struct learned *learned;
	bool learning, gesture_mode;
	int64_t learning_ends; /* 0 until router_expire_learning has set it */
	struct target_ref wanted; /* the target for which a control is, or was last, learned */
	int64_t earliest; /* see router_take_event_time */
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

static void free_slot(struct device_slot *slot) {
	if (slot) {
		free(slot->table.rows);
		leds_finish(&slot->leds, NULL);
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

void router_set_listener(struct router *router, struct router_listener listener) {
	router->listener = listener;
}

static struct device_slot *slot_at(const struct router *router, int slot) {
	return slot >= 0 && slot < ROUTER_SLOTS ? router->slots[slot] : NULL;
}

/* The show and the learned bindings that the slot used until now must still exist. */
static void rebuild_table(struct router *router, struct device_slot *slot) {
	struct binding_table old = slot->table;
	slot->table =
		binding_table_create(router->control, router->show, router->learned, slot->device);
	binding_table_inherit(&slot->table, &old);
	free(old.rows);
	leds_load(&slot->leds, router->show, slot->device);
	slot->barred = device_is_barred(router->show, slot->device);
}

static void rebuild_tables(struct router *router) {
	for (int i = 0; i < ROUTER_SLOTS; i++) {
		if (router->slots[i]) {
			rebuild_table(router, router->slots[i]);
		}
	}
}

void router_rebind(struct router *router, const struct show *show) {
	router->show = show;
	rebuild_tables(router);
}

/* Returns the copy, which may be changed until rebuild_tables. */
static struct learned *switch_to_copy(struct router *router, const struct learned *learned) {
	router->learned = &router->copies[router->learned == &router->copies[0]];
	learned_copy(router->learned, learned);
	return router->learned;
}

bool router_change_learned(struct router *router, const struct learned_change *change) {
	bool done = learned_apply(switch_to_copy(router, router->learned), change);
	rebuild_tables(router);
	return done;
}

void router_set_learned(struct router *router, const struct learned *learned) {
	switch_to_copy(router, learned);
	rebuild_tables(router);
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

bool router_expire_learning(struct router *router, int64_t now) {
	if (router->learning && !router->learning_ends) {
		router->learning_ends = now + LEARNING_TIME;
	}
	bool expired = router->learning && now >= router->learning_ends;
	router->learning &= !expired;
	return expired;
}

void router_set_gesture_mode(struct router *router, bool gesture_mode) {
	router->gesture_mode = gesture_mode && router->listener.gesture;
}

const struct target_ref *router_learning(const struct router *router) {
	return router->learning ? &router->wanted : NULL;
}

const struct learned *router_learned(const struct router *router) {
	return router->learned;
}

/* A device is opened if a binding uses it, and grabbed unless the system needs it too. */
static enum interest wants(void *data, const struct device *device) {
	const struct router *router = data;
	if (device->kind == DEVICE_MIDI) {
		/* Any port may send clock. */
		return profiles_match(router->show, device).ignored ? INTEREST_NONE : INTEREST_LISTEN;
	}
	bool barred = device_is_barred(router->show, device);
	if (capabilities_are_keyboard(device->capabilities)) {
		return barred ? INTEREST_GRAB : INTEREST_LISTEN;
	}
	struct binding_table table =
		binding_table_create(router->control, router->show, router->learned, device);
	enum priority priority = binding_table_best_priority(&table, device);
	free(table.rows);
	if (priority == PRIORITY_NONE) {
		return (router->learning || router->gesture_mode) && !barred ? INTEREST_LISTEN
																	 : INTEREST_NONE;
	}
	/*
	 * Do not grab a device that has a power button just because a profile matches its other keys.
	 */
	bool powers = capabilities_have(device->capabilities, EV_KEY, KEY_POWER);
	return priority >= PRIORITY_PROFILE && powers && !barred ? INTEREST_LISTEN : INTEREST_GRAB;
}

static int attach(void *data, const struct device *device) {
	struct router *router = data;
	int number = 0;
	while (number < ROUTER_SLOTS && router->slots[number]) {
		number++;
	}
	struct device_slot *slot = number < ROUTER_SLOTS ? calloc(1, sizeof(*slot)) : NULL;
	if (!slot) {
		return NO_SLOT;
	}
	slot->device = device;
	slot->is_touch_screen = capabilities_are_touch_screen(device->capabilities);
	slot->is_mouse = capabilities_have(device->capabilities, EV_KEY, BTN_LEFT) &&
		capabilities_have(device->capabilities, EV_REL, REL_Y);
	rebuild_table(router, slot);
	router->slots[number] = slot;
	return number;
}

static void handle_lost_input(struct router *router, struct device_slot *slot) {
	for (size_t i = 0; i < slot->table.count; i++) {
		binding_state_release(&slot->table.rows[i].state);
	}
	slot->shuttling = false;
	memset(slot->channels, 0, sizeof(slot->channels));
	if (router->gesture_mode) {
		router->listener.gesture(router->listener.data, &(struct gesture){.kind = GESTURE_LOST});
	}
	if (slot->device->kind == DEVICE_EVDEV && !slot->barred && router->listener.take_key) {
		router->listener.take_key(router->listener.data, &(struct event){.kind = EVENT_LOST});
	}
}

static void detach(void *data, int number) {
	struct router *router = data;
	struct device_slot *slot = slot_at(router, number);
	if (slot) {
		handle_lost_input(router, slot);
		free_slot(slot);
		router->slots[number] = NULL;
	}
}

/*
 * The kernel drops a relative value of 0, so a shuttle never reports its return to the centre.
 * While it is turned, it comes first in each of the device's reports, so a report that starts with
 * anything else means that it is back.
 */
static void follow_shuttle(struct device_slot *slot, const struct movement *next) {
	const struct control_id *id = &slot->shuttle;
	if (!slot->shuttling || next->time == slot->shuttle_time ||
		(next->control.kind == id->kind && next->control.code == id->code)) {
		return;
	}
	slot->shuttling = false;
	binding_table_release_others(&slot->table, id, PRIORITY_NONE);
}

/* Passes a movement to `row`, and to the control's further rows of the same priority. */
static void handle_rows(struct router *router, struct device_slot *slot, struct binding_row *row,
	const struct movement *movement) {
	for (; row; row = binding_table_next(&slot->table, row, &movement->control)) {
		const struct binding *binding = row->state.binding;
		bool operator_only = binding_fires(binding, ACTION_QUIT) ||
			binding_fires(binding, ACTION_SAVE) || binding_fires(binding, ACTION_ALIGN) ||
			binding_fires(binding, ACTION_OVERLAY);
		if (binding_fires(binding, ACTION_NONE) || (operator_only && slot->barred)) {
			row->state.down = false;
			continue;
		}
		if (binding_state_handle(&row->state, movement) &&
			(router->earliest == 0 || movement->time < router->earliest)) {
			router->earliest = movement->time;
		}
		if (binding->encoding == ENCODING_SHUTTLE) {
			slot->shuttling = true;
			slot->shuttle = movement->control;
			slot->shuttle_time = movement->time;
		}
	}
}

/* Passes an event to the bindings of the highest priority that any of its meanings has. */
static void dispatch(
	struct router *router, struct device_slot *slot, const struct movement *meanings, int count) {
	bool reads_nrpn = slot->table.nrpn_channels >> meanings->control.channel & 1;
	/* Part of an NRPN is not also a plain CC. */
	int first = 0;
	if (reads_nrpn && meanings->in_parameter) {
		first = meanings_are_nrpn_header(meanings, count) ? count : count - 1;
	}

	struct binding_row *rows[MEANINGS_MAX];
	enum priority best = PRIORITY_NONE;
	for (int i = 0; i < count; i++) {
		rows[i] = binding_table_find(&slot->table, &meanings[i].control);
		best = i >= first && rows[i] && rows[i]->priority < best ? rows[i]->priority : best;
	}
	/* Release the overridden bindings, because a button may have been rebound while it was down. */
	for (int i = 0; i < count; i++) {
		binding_table_release_others(
			&slot->table, &meanings[i].control, i < first ? PRIORITY_NONE : best);
	}
	for (int i = first; i < count; i++) {
		if (rows[i] && rows[i]->priority == best) {
			handle_rows(router, slot, rows[i], &meanings[i]);
		}
	}
}

/* Returns true if the event is used up: an action is not fired by the press that binds it. */
static bool bind_learned(struct router *router, struct device_slot *slot, struct binding binding) {
	binding.device = slot->device->name;
	bool added = router_change_learned(router, &(struct learned_change){LEARNED_ADD, binding});
	if (router->listener.learned) {
		router->listener.learned(router->listener.data, added ? &binding : NULL);
	}
	struct binding_row *row = binding_table_find(&slot->table, &binding.control);
	if (row && added && binding.button == BUTTON_TOGGLE) {
		row->state.down = true;
	}
	return !binding.target.param;
}

/*
 * Whether a CC that was just learned turns out to be half of a 14-bit control. Such a control's
 * first message looks like a plain CC until the other half follows.
 */
static bool completes_learned_pair(
	const struct device_slot *slot, const struct movement *meanings, int count) {
	const struct movement *learned_from = &slot->learned_from, *pair = &meanings[count - 1];
	return pair->paired && pair->time - learned_from->time < PAIRING_TIME &&
		pair->control.channel == learned_from->control.channel &&
		abs(meanings->control.code - learned_from->control.code) == PAIRED_CCS &&
		learned_from->control.code < 2 * PAIRED_CCS;
}

/* Returns true if the event is used up. */
static bool learn(
	struct router *router, struct device_slot *slot, const struct movement *meanings, int count) {
	struct binding binding;
	if (!router->learning || slot->barred) {
		learner_note(&slot->learner, meanings);
		if (!completes_learned_pair(slot, meanings, count)) {
			return false;
		}
		slot->learned_from = (struct movement){0};
		return bind_learned(router, slot,
			binding_default(meanings[count - 1].control, ENCODING_PLAIN, &router->wanted));
	}
	if (meanings->control.kind == CONTROL_KEY && meanings->control.code == KEY_ESC &&
		meanings->value) {
		router->learning = false;
		return true;
	}
	if (!learner_propose(
			&slot->learner, &slot->table, meanings, count, &router->wanted, &binding)) {
		return false;
	}
	router->learning = false;
	learner_note(&slot->learner, meanings);
	bool plain_cc = binding.control.kind == CONTROL_MIDI_CC && binding.encoding == ENCODING_PLAIN;
	slot->learned_from = plain_cc ? *meanings : (struct movement){0};
	return bind_learned(router, slot, binding);
}

/* A release still goes on to the bindings, since the menu may have opened after the press. */
static bool goes_to_menu(
	struct router *router, struct device_slot *slot, const struct event *event) {
	bool taken = event->kind == EVENT_KEY && event->code < BTN_MISC && !slot->barred &&
		router->listener.take_key && router->listener.take_key(router->listener.data, event);
	if (taken) {
		control_apply(router->control, (struct command){.kind = COMMAND_ACTIVITY});
	}
	return taken && event->value != 0;
}

/* Returns true if the event is used up. As with the menu, a release goes on to the bindings. */
static bool goes_to_gestures(
	struct router *router, struct device_slot *slot, const struct movement *meanings, int count) {
	if (!router->gesture_mode || slot->barred) {
		return false;
	}
	struct gesture gesture;
	bool is_gesture =
		gesture_read(&slot->learner, &slot->table, meanings, count, slot->is_mouse, &gesture);
	learner_note(&slot->learner, meanings);
	if (is_gesture) {
		router->listener.gesture(router->listener.data, &gesture);
	}
	return !is_gesture || gesture.amount != 0 || gesture.kind == GESTURE_SLIDE;
}

static void handle(void *data, const struct event *event) {
	struct router *router = data;
	if (event_is_timing(event->kind)) {
		control_apply(router->control, (struct command){COMMAND_MIDI_CLOCK, .midi = *event});
		return;
	}
	struct device_slot *slot = slot_at(router, event->slot);
	if (slot && event->kind == EVENT_LOST) {
		handle_lost_input(router, slot);
	}
	struct movement meanings[MEANINGS_MAX];
	int count = slot ? movements_decode(slot->channels, event, meanings) : 0;
	if (count == 0 || goes_to_gestures(router, slot, meanings, count) ||
		goes_to_menu(router, slot, event)) {
		return;
	}
	slot->leds.channel = event->channel;
	if (slot->is_touch_screen &&
		!(slot->device->in_window && router->show->display.screen_count > 0)) {
		struct screen_config screen = display_screen(&router->show->display, 0);
		screen.rotate = screen_rotation(screen, router->orientation);
		movement_turn_upright(meanings, screen);
	}
	follow_shuttle(slot, meanings);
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
		if (router->slots[i] && binding_table_is_held(&router->slots[i]->table)) {
			control_apply(router->control, (struct command){.kind = COMMAND_ACTIVITY});
		}
	}
}

void router_update_leds(struct router *router) {
	for (int i = 0; i < ROUTER_SLOTS; i++) {
		struct device_slot *slot = router->slots[i];
		if (slot) {
			leds_send(&slot->leds, slot->device, &slot->table);
		}
	}
}

void router_turn_off_leds(struct router *router) {
	for (int i = 0; i < ROUTER_SLOTS; i++) {
		if (router->slots[i]) {
			leds_finish(&router->slots[i]->leds, router->slots[i]->device);
		}
	}
}

int64_t router_take_event_time(struct router *router) {
	int64_t earliest = router->earliest;
	router->earliest = 0;
	return earliest;
}

const struct device *router_device(const struct router *router, int slot) {
	return slot_at(router, slot) ? router->slots[slot]->device : NULL;
}

bool router_is_barred(const struct router *router, int slot) {
	return slot_at(router, slot) ? router->slots[slot]->barred : router->show->visitors.all_barred;
}
