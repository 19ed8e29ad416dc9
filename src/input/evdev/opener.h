/*
 * A thread that opens, grabs and closes evdev nodes, in the order asked. Each can take several
 * frames: opening wakes a USB device, and releasing a grab waits for an RCU grace period.
 */
#pragma once

#include "base/worker.h"

struct evdev_handle {
	int fd;
	bool writable;
	struct libevdev *state;
};

/* Set `opened`, and leave the rest zero. */
struct device_opener {
	/* Is called from the loop. `error` is 0, or an errno and there is no handle. */
	void (*opened)(void *data, struct evdev_handle handle, int error);
	struct worker worker;
	int opening; /* nodes that have not been passed to `opened` yet */
};

/* Returns false with errno set on failure. Call device_opener_finish either way. */
bool device_opener_init(struct device_opener *opener, sd_event *loop);
/* Completes its jobs first. Call device_opener_wait before, if a node may still be opening. */
void device_opener_finish(struct device_opener *opener);

/* `path` must last until the answer comes. False if too much is waiting already. */
bool device_opener_open(struct device_opener *opener, const char *path, bool grab, void *data);
void device_opener_grab(struct device_opener *opener, struct evdev_handle handle, bool grab);
void device_opener_close(struct device_opener *opener, struct evdev_handle handle);

/* Blocks until every device_opener_open has been answered. */
void device_opener_wait(struct device_opener *opener);
