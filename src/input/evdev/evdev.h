/*
 * Listens to keyboards, dials and pads, present or plugged in later. It opens only the devices that
 * the sink wants.
 */
#pragma once

#include <systemd/sd-event.h>

#include "input/evdev/keyboard.h"
#include "input/event.h"

/* Who else may be listening to the same devices. */
enum evdev_access {
	/* A desktop may be running. Nothing is grabbed, and keyboards are not opened. */
	EVDEV_SHARED,
	/* A desktop gives our window keys and pointers, so those stay closed. Nothing is grabbed. */
	EVDEV_DESKTOP,
	/* A console that the listener mutes. A keyboard that is not grabbed keeps its SysRq. */
	EVDEV_CONSOLE,
	/* A console that cannot be muted. Every keyboard that is read is grabbed. */
	EVDEV_EXCLUSIVE,
	/* Events are only displayed. Nothing is grabbed, and a keyboard is a device like any other. */
	EVDEV_WATCHING,
};

struct evdev_config {
	struct event_sink sink;
	enum evdev_access access;
	struct keyboard_listener keyboard;
};

struct evdev;

/* Starts paused. Logs why and returns NULL if devices cannot be watched; the show can go on. */
struct evdev *evdev_create(sd_event *loop, const struct evdev_config *config);
void evdev_destroy(struct evdev *evdev);

/*
 * While paused, every device is closed, so that the program on the screen can use it. Devices open
 * and close in the background, except that the first resume waits for those that are present.
 */
void evdev_pause(struct evdev *evdev, bool paused);

/* Handles the events that have arrived, so that they show in the next frame. Takes NULL. */
void evdev_poll(struct evdev *evdev);

/* Asks the sink again about every device. Those still wanted stay attached. `evdev` may be NULL. */
void evdev_reconsider(struct evdev *evdev);
