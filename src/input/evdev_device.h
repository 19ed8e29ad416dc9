/* One open evdev device, whose events go to a sink. */
#pragma once

#include "input/evdev.h"

struct evdev_device_config {
	const char *path; /* read only while the device is created */
	bool grab;
	struct event_sink sink;
	const struct keyboard_listener *keyboard; /* NULL unless it is a keyboard */
	/* It has been unplugged. This must destroy it: a dead descriptor is readable for ever. */
	void (*gone)(void *data);
	void *data;
};

struct evdev_device;

/* NULL with errno set if it cannot be opened. */
struct evdev_device *evdev_device_create(sd_event *loop, const struct evdev_device_config *config);

/* Sends a release for each key that is still down. */
void evdev_device_destroy(struct evdev_device *device);

const char *evdev_device_name(const struct evdev_device *device);
