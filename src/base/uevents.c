#include "base/uevents.h"

#include <errno.h>

#include "base/loop.h"

static void on_readable(void *data) {
	struct uevents *uevents = data;
	struct udev_device *device = udev_monitor_receive_device(uevents->monitor);
	if (device || errno == ENOBUFS) {
		uevents->handler(uevents->data, device);
	}
	udev_device_unref(device);
}

bool uevents_init(struct uevents *uevents, sd_event *loop, const char *subsystem,
	uevent_handler *handler, void *data) {
	*uevents = (struct uevents){.udev = udev_new(), .handler = handler, .data = data};
	/* "udev" rather than "kernel": its events come once the node has its permissions. */
	uevents->monitor = uevents->udev ? udev_monitor_new_from_netlink(uevents->udev, "udev") : NULL;
	if (!uevents->monitor ||
		udev_monitor_filter_add_match_subsystem_devtype(uevents->monitor, subsystem, NULL) < 0 ||
		udev_monitor_enable_receiving(uevents->monitor) < 0) {
		return false;
	}
	uevents->reader =
		loop_add_reader(loop, udev_monitor_get_fd(uevents->monitor), on_readable, uevents);
	return uevents->reader != NULL;
}

void uevents_finish(struct uevents *uevents) {
	sd_event_source_disable_unref(uevents->reader);
	udev_monitor_unref(uevents->monitor);
	udev_unref(uevents->udev);
}
