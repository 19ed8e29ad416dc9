/* Delivers udev's events for one subsystem on the event loop. */
#pragma once

#include <libudev.h>
#include <stdbool.h>
#include <systemd/sd-event.h>

/* `device` is NULL when events have been lost to an overrun. */
typedef void uevent_handler(void *data, struct udev_device *device);

/* This struct must not move in memory once it is listening. */
struct uevents {
	struct udev *udev;
	struct udev_monitor *monitor;
	sd_event_source *reader;
	uevent_handler *handler;
	void *data;
};

/* False if it cannot listen. Finish it either way. */
bool uevents_init(struct uevents *uevents, sd_event *loop, const char *subsystem,
	uevent_handler *handler, void *data);
void uevents_finish(struct uevents *uevents);
