#include "control/feedback.h"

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
	enum event_kind kind = spec->send.kind == SOURCE_MIDI_CC ? EVENT_MIDI_CC : EVENT_MIDI_NOTE;
	if (spec->evdev_type) {
		kind = spec->evdev_type == EV_LED ? EVENT_LED : EVENT_MISC;
	}
	struct event event = {
		.kind = kind, .channel = channel, .code = spec->send.code, .value = value};
	return device->send && device->send(device, &event);
}

/* An encoder that is sent its own CC takes that as its position. */
static bool is_echo(const struct led_spec *spec) {
	return spec->ring && spec->send.kind == spec->control.kind &&
		spec->send.code == spec->control.code;
}

void feedback_finish(struct feedback *feedback, const struct device *device) {
	for (size_t i = 0; i < feedback->count && device; i++) {
		const struct led_spec *spec = &feedback->specs[i];
		const struct led_state *state = &feedback->states[i];
		int dark = spec->ring ? 0 : spec->values[LED_NONE];
		if (state->sent && state->value != dark && !is_echo(spec)) {
			send(device, spec, state->channel, dark);
		}
	}
	free(feedback->states);
	*feedback = (struct feedback){.channel = feedback->channel};
}

static bool has_leds_of(const struct feedback *feedback, const struct device_profile *profile) {
	bool same = profile->led_count == feedback->count;
	for (size_t i = 0; same && i < feedback->count; i++) {
		const struct led_spec *a = &feedback->specs[i], *b = &profile->leds[i];
		same = source_equal(&a->control, &b->control) && source_equal(&a->send, &b->send) &&
			a->evdev_type == b->evdev_type && a->ring == b->ring &&
			memcmp(a->values, b->values, sizeof(a->values)) == 0;
	}
	return same;
}

void feedback_adopt(
	struct feedback *feedback, const struct show *show, const struct device *device) {
	struct profile_match match = profiles_match(show, device);
	const struct device_profile *lit = NULL;
	for (size_t i = 0; i < match.count && !lit; i++) {
		lit = match.profiles[i]->led_count > 0 ? match.profiles[i] : NULL;
	}
	if (lit && has_leds_of(feedback, lit)) {
		feedback->specs = lit->leds;
		return;
	}
	feedback_finish(feedback, device);
	feedback->states = lit ? calloc(lit->led_count, sizeof(*feedback->states)) : NULL;
	if (feedback->states) {
		feedback->specs = lit->leds;
		feedback->count = lit->led_count;
	}
}

static bool send_change(
	const struct device *device, const struct led_spec *spec, struct led_state *state, int value) {
	if (!state->sent || state->value != value) {
		state->value = value;
		state->sent = send(device, spec, state->channel, value);
	}
	return state->sent;
}

static bool show_position(const struct device *device, const struct led_spec *spec,
	struct led_state *state, struct route *route, const struct control *control) {
	double position;
	if (!route || !route_position(route, control, &position)) {
		return is_echo(spec) || send_change(device, spec, state, 0);
	}
	double along = route->binding->invert ? 1 - position : position;
	int value = (int)lround(mix(spec->values[0], spec->values[1], along));
	if (!is_echo(spec)) {
		return send_change(device, spec, state, value);
	}
	/* Telling it where it was a frame ago would drag it back under the hand. */
	if (!binding_slides(route->binding) || fabs(route->travel - position) < 1e-6) {
		state->value = value;
		return true;
	}
	bool sent = send_change(device, spec, state, value);
	route->travel = sent ? position : route->travel;
	return sent;
}

void feedback_send(struct feedback *feedback, const struct device *device,
	const struct patch *patch, const struct control *control) {
	bool taken = device->send != NULL;
	for (size_t i = 0; i < feedback->count && taken; i++) {
		const struct led_spec *spec = &feedback->specs[i];
		struct led_state *state = &feedback->states[i];
		/* With no channel of its own, a LED follows the device from template to template. */
		struct control_source source = spec->control;
		int channel = source.channel || !feedback->channel ? spec->send.channel : feedback->channel;
		source.channel = source.channel ? source.channel : channel;
		struct patch_cord *cord = patch_find(patch, &source);
		struct route *route = cord ? &cord->route : NULL;

		/* Many a device puts a button's LED out by itself when the button comes up. */
		unsigned releases = route ? route->releases : 0;
		state->sent &= state->channel == channel && releases <= state->releases;
		state->channel = channel;
		state->releases = releases;
		taken = spec->ring ? show_position(device, spec, state, route, control)
						   : send_change(device, spec, state,
								 spec->values[route ? route_led(route, control) : LED_NONE]);
	}
}
