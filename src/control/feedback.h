/* Private to the router: keeps one device's LEDs and rings in step with the desk. */
#pragma once

#include "control/patch.h"

/* Start from all zeros. */
struct feedback {
	const struct led_spec *specs;
	struct led_state *states;
	size_t count;
	int channel; /* the last that the device was heard on, or 0 */
};

/* Takes up the LEDs of the device's profile. If they are others, the old ones are put out. */
void feedback_adopt(
	struct feedback *feedback, const struct show *show, const struct device *device);
/* Puts the LEDs out, unless `device` is NULL because it has gone. */
void feedback_finish(struct feedback *feedback, const struct device *device);

/* Sends what has changed. What the device does not take now is sent the next time. */
void feedback_send(struct feedback *feedback, const struct device *device,
	const struct patch *patch, const struct control *control);
