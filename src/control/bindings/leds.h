/* Private to the router: keeps one device's LEDs and rings in step with the desk. */
#pragma once

#include "control/bindings/binding_table.h"

/* Start from all zeros. */
struct leds {
	const struct led_spec *specs;
	struct led_state *states;
	size_t count;
	int channel; /* the last that the device was heard on, or 0 */
};

/* Takes up the LEDs of the device's profile. If they are others, the old ones are put out. */
void leds_load(struct leds *leds, const struct show *show, const struct device *device);
/* Puts the LEDs out, unless `device` is NULL because it has gone. */
void leds_finish(struct leds *leds, const struct device *device);

/* Sends what has changed. What the device does not take now is sent the next time. */
void leds_send(struct leds *leds, const struct device *device, const struct binding_table *table,
	const struct control *control);
