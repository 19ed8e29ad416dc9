/* Private to the router: which devices are opened, and which are also kept from other programs. */
#pragma once

#include "input/event.h"
#include "show/stored/learned.h"

/* While `curious`, as in learning, a device that has no binding is listened to as well. */
enum interest interest_in_device(const struct show *show, const struct learned *learned,
	const struct device *device, bool any_device);
