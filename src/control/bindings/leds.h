/* Keeps one device's LEDs and LED rings in step with the state feed. Only the router uses it. */
#pragma once

#include "control/bindings/binding_table.h"

/* Start from all zeros. */
struct leds {
	const struct led_spec *specs;
	struct led_state *states;
	size_t count;
	int channel; /* the MIDI channel on which the device last sent, or 0 */
};

/* Loads the LEDs of the device's profile, and turns the old ones off if they differ. */
void leds_load(struct leds *leds, const struct show *show, const struct device *device);
/* Turns the LEDs off and frees them. Pass NULL for a device that has been unplugged. */
void leds_finish(struct leds *leds, const struct device *device);

/* Sends what has changed. Whatever the device does not accept now is sent the next time. */
void leds_send(struct leds *leds, const struct device *device, const struct binding_table *table);
