/* Lists the evdev nodes that udev knows of, and describes them without opening them. */
#pragma once

#include <libudev.h>

#include "input/event.h"

#define EVDEV_ADVICE "run `sudo usermod -aG input $USER`, then log in again"

/* Returns false if `node` is not evdev or has gone. The strings last as long as `node`. */
bool evdev_describe(struct udev_device *node, struct device *device);

/* Logs why and returns false if they cannot be listed. */
bool evdev_each_node(
	struct udev *udev, void (*visit)(void *data, struct udev_device *node), void *data);
