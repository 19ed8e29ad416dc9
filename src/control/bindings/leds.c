/* Works out each LED's value from its control's binding, and sends the ones that have changed. */
#include "control/bindings/leds.h"

#include <linux/input-event-codes.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

struct led_state {
	bool sent;
	int value, channel;
	unsigned releases;
};

static bool send(const struct device *device, const struct led_spec *spec, int channel, int value) {
	enum event_kind kind = spec->send.kind == CONTROL_MIDI_CC ? EVENT_MIDI_CC : EVENT_MIDI_NOTE;
	if (spec->evdev_type) {
		kind = spec->evdev_type == EV_LED ? EVENT_LED : EVENT_MISC;
	}
	struct event event = {
		.kind = kind, .channel = channel, .code = spec->send.code, .value = value};
	return device->send && device->send(device, &event);
}

/* Whether a ring is set by its encoder's own CC, which also sets the encoder's position. */
static bool is_echo(const struct led_spec *spec) {
	return spec->ring && spec->send.kind == spec->control.kind &&
		spec->send.code == spec->control.code;
}

void leds_finish(struct leds *leds, const struct device *device) {
	for (size_t i = 0; i < leds->count && device; i++) {
		const struct led_spec *spec = &leds->specs[i];
		const struct led_state *led = &leds->states[i];
		int off = spec->ring ? 0 : spec->values[LED_NONE];
		if (led->sent && led->value != off && !is_echo(spec)) {
			send(device, spec, led->channel, off);
		}
	}
	free(leds->states);
	*leds = (struct leds){.channel = leds->channel};
}

static bool has_leds_of(const struct leds *leds, const struct device_profile *profile) {
	bool same = profile->led_count == leds->count;
	for (size_t i = 0; same && i < leds->count; i++) {
		const struct led_spec *a = &leds->specs[i], *b = &profile->leds[i];
		same = control_id_equal(&a->control, &b->control) && control_id_equal(&a->send, &b->send) &&
			a->evdev_type == b->evdev_type && a->ring == b->ring &&
			memcmp(a->values, b->values, sizeof(a->values)) == 0;
	}
	return same;
}

void leds_load(struct leds *leds, const struct show *show, const struct device *device) {
	struct profile_match match = profiles_match(show, device);
	const struct device_profile *profile = NULL;
	for (size_t i = 0; i < match.count && !profile; i++) {
		profile = match.profiles[i]->led_count > 0 ? match.profiles[i] : NULL;
	}
	if (profile && has_leds_of(leds, profile)) {
		leds->specs = profile->leds;
		return;
	}
	leds_finish(leds, device);
	leds->states = profile ? calloc(profile->led_count, sizeof(*leds->states)) : NULL;
	if (leds->states) {
		leds->specs = profile->leds;
		leds->count = profile->led_count;
	}
}

static bool send_change(
	const struct device *device, const struct led_spec *spec, struct led_state *led, int value) {
	if (!led->sent || led->value != value) {
		led->value = value;
		led->sent = send(device, spec, led->channel, value);
	}
	return led->sent;
}

static bool show_position(const struct device *device, const struct led_spec *spec,
	struct led_state *led, struct binding_state *state) {
	double position;
	if (!state || !binding_state_target_position(state, &position)) {
		return is_echo(spec) || send_change(device, spec, led, 0);
	}
	double along = state->binding->invert ? 1 - position : position;
	int value = (int)lround(mix(spec->values[0], spec->values[1], along));
	if (!is_echo(spec)) {
		return send_change(device, spec, led, value);
	}
	/* Sending an encoder its own position of a frame ago would drag it back while it is turned. */
	if (!binding_slides(state->binding) || fabs(state->travel - position) < 1e-6) {
		led->value = value;
		return true;
	}
	bool sent = send_change(device, spec, led, value);
	state->travel = sent ? position : state->travel;
	return sent;
}

void leds_send(struct leds *leds, const struct device *device, const struct binding_table *table) {
	bool accepted = device->send != NULL;
	for (size_t i = 0; i < leds->count && accepted; i++) {
		const struct led_spec *spec = &leds->specs[i];
		struct led_state *led = &leds->states[i];
		/* An LED with no channel of its own follows the device's current template. */
		struct control_id id = spec->control;
		int channel = id.channel || !leds->channel ? spec->send.channel : leds->channel;
		id.channel = id.channel ? id.channel : channel;
		struct binding_row *row = binding_table_find(table, &id);
		struct binding_state *state = row ? &row->state : NULL;

		/* Many devices turn a button's LED off by themselves when the button is released. */
		unsigned releases = state ? state->releases : 0;
		led->sent &= led->channel == channel && releases <= led->releases;
		led->channel = channel;
		led->releases = releases;
		accepted = spec->ring ? show_position(device, spec, led, state)
							  : send_change(device, spec, led,
									spec->values[state ? binding_state_led(state) : LED_NONE]);
	}
}
