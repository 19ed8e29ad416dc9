/* Reads one open evdev device, and forwards its events to a sink. */
#pragma once

#include "input/evdev/keyboard.h"
#include "input/evdev/opener.h"
#include "input/event.h"

/* The owner sets the members up to `data`, and leaves the rest zero. */
struct evdev_device {
	const struct event_sink *sink;
	int slot; /* events are dropped while this is NO_SLOT */
	const struct keyboard_listener *keyboard; /* NULL unless it is a keyboard */
	/* Is called on unplugging. It must stop the device, since a dead descriptor stays readable. */
	void (*gone)(void *data);
	void *data;

	struct evdev_handle handle; /* the owner closes it */
	int chord_key; /* a key held in a chord, which the sink never sees; or KEY_RESERVED */
	sd_event_source *reader; /* NULL unless the device has been started */
	sd_event_source *continue_timer; /* for events in libevdev's queue, which epoll cannot see */
};

/* Starts to read from `handle`. Returns false if memory has run out. */
bool evdev_device_start(struct evdev_device *device, sd_event *loop, struct evdev_handle handle);
void evdev_device_stop(struct evdev_device *device);

/* Forwards a bounded number of waiting events. It may call `gone`. */
void evdev_device_read(struct evdev_device *device);

/* Forwards a release for each key that is down. */
void evdev_device_release_keys(const struct evdev_device *device);

/* Writes an EVENT_LED or an EVENT_MISC. False if the device has no such thing. */
bool evdev_device_write(const struct evdev_device *device, const struct event *event);
