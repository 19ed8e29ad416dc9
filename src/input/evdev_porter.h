/*
 * A thread that opens, grabs and closes evdev nodes, in the order asked. Each can take several
 * frames: opening wakes a USB device, and letting go waits for an RCU grace period.
 */
#pragma once

#include <stdbool.h>
#include <systemd/sd-event.h>

struct evdev_handle {
	int fd;
	bool writable;
	struct libevdev *state;
};

/* Called on the loop. `error` is 0, or an errno and there is no handle. */
typedef void (*porter_opened)(void *data, struct evdev_handle handle, int error);

struct porter;

/* NULL with errno set if it cannot be started. */
struct porter *porter_create(sd_event *loop, porter_opened opened);
/* Finishes its jobs first. Call porter_wait before, if a node may still be opening. */
void porter_destroy(struct porter *porter);

/* `path` must last until the answer comes. False if too much is waiting already. */
bool porter_open(struct porter *porter, const char *path, bool grab, void *data);
void porter_grab(struct porter *porter, struct evdev_handle handle, bool grab);
void porter_close(struct porter *porter, struct evdev_handle handle);

/* Blocks until every porter_open has been answered. */
void porter_wait(struct porter *porter);
