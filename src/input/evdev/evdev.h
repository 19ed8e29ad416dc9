/* Keyboards, dials and pads, present or plugged in later. Only those that are wanted open. */
#pragma once

#include <systemd/sd-event.h>

#include "input/event.h"

/* Who else may be listening to the same devices. */
enum evdev_access {
	/* A desktop may be. Nothing is grabbed, and keyboards are left alone altogether. */
	EVDEV_SHARED,
	/* A desktop is, and passes on what types or points. That is left alone; nothing is grabbed. */
	EVDEV_DESKTOP,
	/* A console that the listener mutes. A keyboard that is not grabbed keeps its SysRq. */
	EVDEV_CONSOLE,
	/* A console that cannot be muted. Every keyboard that is read is grabbed. */
	EVDEV_EXCLUSIVE,
	/* Anyone may be. Nothing is grabbed, and a keyboard is a device like any other. */
	EVDEV_WATCHING,
};

/* The jobs of a console's keyboard, which fall to us while the console does not hear it. */
struct keyboard_listener {
	/* The first keyboard has opened, or the last has closed. */
	void (*present)(void *data, bool present);
	void (*switch_console)(void *data, int slot, int number); /* Ctrl+Alt+Fn */
	void (*interrupt)(void *data, int slot); /* Ctrl+C */
	void *data;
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
 * While paused every device is closed, for the sake of whoever has the screen. Devices open and
 * close in the background, except that the first resuming waits for those that are present.
 */
void evdev_pause(struct evdev *evdev, bool paused);

/* Takes what has arrived, so that it shows in the next frame. `evdev` may be NULL. */
void evdev_poll(struct evdev *evdev);

/* Asks the sink again about every device. Those still wanted stay attached. `evdev` may be NULL. */
void evdev_reconsider(struct evdev *evdev);
