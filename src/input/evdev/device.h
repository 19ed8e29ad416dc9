/* One open evdev device, whose events go to a sink. */
#pragma once

#include "input/evdev/keyboard.h"
#include "input/evdev/opener.h"
#include "input/event.h"

struct evdev_device_config {
	struct evdev_handle handle; /* stays the caller's */
	const struct event_sink *sink;
	const int *slot; /* events are dropped while this is NO_SLOT */
	const struct keyboard_listener *keyboard; /* NULL unless it is a keyboard */
	/* Called on unplugging. It must destroy the device, since a dead descriptor stays readable. */
	void (*gone)(void *data);
	void *data;
};

struct evdev_device;

/* NULL if memory has run out. */
struct evdev_device *evdev_device_create(sd_event *loop, const struct evdev_device_config *config);
void evdev_device_destroy(struct evdev_device *device);

/* Forwards a bounded number of waiting events. It may call `gone`. */
void evdev_device_read(struct evdev_device *device);

/* Forwards a release for each key that is down. */
void evdev_device_release_keys(const struct evdev_device *device);

/* Writes an EVENT_LED or an EVENT_MISC. False if the device has no such thing. */
bool evdev_device_write(const struct evdev_device *device, const struct event *event);
