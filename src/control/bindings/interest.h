/* Decides which devices the router opens, and which it also keeps from other programs. */
#pragma once

#include "input/event.h"
#include "show/stored/learned.h"

/* With `any_device`, as while learning, a device that has no binding is opened as well. */
enum interest interest_in_device(const struct show *show, const struct learned *learned,
	const struct device *device, bool any_device);
