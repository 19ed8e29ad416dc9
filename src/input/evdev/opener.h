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
typedef void (*device_opener_opened)(void *data, struct evdev_handle handle, int error);

struct device_opener;

/* NULL with errno set if it cannot be started. */
struct device_opener *device_opener_create(sd_event *loop, device_opener_opened opened);
/* Finishes its jobs first. Call device_opener_wait before, if a node may still be opening. */
void device_opener_destroy(struct device_opener *opener);

/* `path` must last until the answer comes. False if too much is waiting already. */
bool device_opener_open(struct device_opener *opener, const char *path, bool grab, void *data);
void device_opener_grab(struct device_opener *opener, struct evdev_handle handle, bool grab);
void device_opener_close(struct device_opener *opener, struct evdev_handle handle);

/* Blocks until every device_opener_open has been answered. */
void device_opener_wait(struct device_opener *opener);
