/* Finds devices through udev, and keeps the list of those that are open. */
#define LOG_MODULE "evdev"
#include "input/evdev.h"

#include <libudev.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/loop.h"
#include "input/capabilities.h"
#include "input/evdev_device.h"

#define DEVICES_MAX 32

struct slot {
	struct evdev *evdev;
	struct evdev_device *device; /* NULL if the slot is free */
	struct udev_device *node;
	bool keyboard;
};

struct evdev {
	sd_event *loop;
	struct evdev_config config;
	struct udev *udev;
	struct udev_monitor *monitor;
	sd_event_source *reader;
	struct slot slots[DEVICES_MAX];
	int keyboards;
	bool paused, told_permission;
};

static void count_keyboard(struct evdev *evdev, int change) {
	bool before = evdev->keyboards > 0;
	evdev->keyboards += change;
	if (before != (evdev->keyboards > 0)) {
		evdev->config.keyboard.present(evdev->config.keyboard.data, !before);
	}
}

static void close_slot(void *data) {
	struct slot *slot = data;
	evdev_device_destroy(slot->device);
	udev_device_unref(slot->node);
	if (slot->keyboard) {
		count_keyboard(slot->evdev, -1);
	}
	*slot = (struct slot){0};
}

/* A replugged device can get its old node back at once, but never its old path in sysfs. */
static bool is_open(const struct evdev *evdev, struct udev_device *node) {
	for (const struct slot *slot = evdev->slots; slot < evdev->slots + DEVICES_MAX; slot++) {
		if (slot->device &&
			strcmp(udev_device_get_syspath(slot->node), udev_device_get_syspath(node)) == 0) {
			return true;
		}
	}
	return false;
}

static struct slot *free_slot(struct evdev *evdev) {
	for (struct slot *slot = evdev->slots; slot < evdev->slots + DEVICES_MAX; slot++) {
		if (!slot->device) {
			return slot;
		}
	}
	return NULL;
}

static void explain_failure(struct evdev *evdev, struct udev_device *node, int error) {
	const char *path = udev_device_get_devnode(node);
	if (error != EACCES) {
		/* These two only mean that it was unplugged again. */
		bool gone = error == ENOENT || error == ENODEV;
		log_write(
			gone ? LOG_LEVEL_DEBUG : LOG_LEVEL_WARNING, LOG_MODULE, error, "cannot open %s", path);
		return;
	}
	/* Until udev has dealt with a node it belongs to root. An event will follow. */
	if (udev_device_get_is_initialized(node) && !evdev->told_permission) {
		log_warning("no permission to read %s, so keys and knobs do nothing; run `sudo usermod -aG "
					"input $USER`, then log in again",
			path);
		evdev->told_permission = true;
	}
}

static void consider(struct evdev *evdev, struct udev_device *node) {
	const char *path = udev_device_get_devnode(node);
	struct udev_device *parent = udev_device_get_parent(node);
	if (!path || !parent || strncmp(udev_device_get_sysname(node), "event", strlen("event")) != 0 ||
		is_open(evdev, node)) {
		return;
	}
	const struct evdev_config *config = &evdev->config;
	struct capabilities capabilities = {
		.keys = udev_device_get_sysattr_value(parent, "capabilities/key"),
		.relative = udev_device_get_sysattr_value(parent, "capabilities/rel"),
		.absolute = udev_device_get_sysattr_value(parent, "capabilities/abs"),
	};
	bool keyboard = capabilities_are_keyboard(capabilities);
	struct device offer = {DEVICE_EVDEV, "", "", path, capabilities, NULL};
	if (!config->sink.wants(config->sink.data, &offer) ||
		(keyboard && config->access == EVDEV_SHARED)) {
		return;
	}

	struct slot *slot = free_slot(evdev);
	if (!slot) {
		log_warning("%s is ignored, because %d devices are open already", path, DEVICES_MAX);
		return;
	}
	struct evdev_device *device = evdev_device_create(evdev->loop,
		&(struct evdev_device_config){
			.path = path,
			.grab = keyboard ? config->access == EVDEV_EXCLUSIVE : config->access != EVDEV_SHARED,
			.sink = config->sink,
			.keyboard = keyboard ? &config->keyboard : NULL,
			.gone = close_slot,
			.data = slot,
		});
	if (!device) {
		explain_failure(evdev, node, errno);
		return;
	}
	*slot = (struct slot){
		.evdev = evdev, .device = device, .node = udev_device_ref(node), .keyboard = keyboard};
	if (keyboard) {
		count_keyboard(evdev, 1);
	}
}

static void scan(struct evdev *evdev) {
	struct udev_enumerate *list = udev_enumerate_new(evdev->udev);
	if (!list) {
		log_errno("cannot list input devices");
		return;
	}
	udev_enumerate_add_match_subsystem(list, "input");
	udev_enumerate_scan_devices(list);
	struct udev_list_entry *entry = udev_enumerate_get_list_entry(list);
	for (; entry; entry = udev_list_entry_get_next(entry)) {
		struct udev_device *node =
			udev_device_new_from_syspath(evdev->udev, udev_list_entry_get_name(entry));
		if (node) {
			consider(evdev, node);
			udev_device_unref(node);
		}
	}
	udev_enumerate_unref(list);
}

/* A removal needs nothing here: the device's own descriptor reports it. */
static int on_uevent(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)source;
	(void)fd;
	(void)events;
	struct evdev *evdev = data;
	struct udev_device *node = udev_monitor_receive_device(evdev->monitor);
	if (evdev->paused) {
		/* The scan on resuming will find it. */
	} else if (node) {
		consider(evdev, node);
	} else if (errno == ENOBUFS) {
		scan(evdev);
	}
	udev_device_unref(node);
	return 0;
}

static bool watch(struct evdev *evdev) {
	evdev->udev = udev_new();
	/* "udev" rather than "kernel": its events come once the node has its permissions. */
	evdev->monitor = evdev->udev ? udev_monitor_new_from_netlink(evdev->udev, "udev") : NULL;
	if (!evdev->monitor ||
		udev_monitor_filter_add_match_subsystem_devtype(evdev->monitor, "input", NULL) < 0 ||
		udev_monitor_enable_receiving(evdev->monitor) < 0) {
		return false;
	}
	evdev->reader =
		loop_add_reader(evdev->loop, udev_monitor_get_fd(evdev->monitor), on_uevent, evdev);
	return evdev->reader != NULL;
}

struct evdev *evdev_create(sd_event *loop, const struct evdev_config *config) {
	struct evdev *evdev = malloc(sizeof(*evdev));
	if (evdev) {
		*evdev = (struct evdev){.loop = loop, .config = *config, .paused = true};
	}
	if (!evdev || !watch(evdev)) {
		log_write(LOG_LEVEL_WARNING, LOG_MODULE, errno, "cannot watch for keyboards and knobs");
		evdev_destroy(evdev);
		return NULL;
	}
	return evdev;
}

void evdev_destroy(struct evdev *evdev) {
	if (!evdev) {
		return;
	}
	evdev_pause(evdev, true);
	sd_event_source_disable_unref(evdev->reader);
	udev_monitor_unref(evdev->monitor);
	udev_unref(evdev->udev);
	free(evdev);
}

void evdev_pause(struct evdev *evdev, bool paused) {
	evdev->paused = paused;
	if (!paused) {
		scan(evdev);
		return;
	}
	for (struct slot *slot = evdev->slots; slot < evdev->slots + DEVICES_MAX; slot++) {
		if (slot->device) {
			close_slot(slot);
		}
	}
}

void evdev_each_device(
	struct evdev *evdev, void (*visit)(void *data, const char *name), void *data) {
	for (int i = 0; evdev && i < DEVICES_MAX; i++) {
		if (evdev->slots[i].device) {
			visit(data, evdev_device_name(evdev->slots[i].device));
		}
	}
}

void evdev_reconsider(struct evdev *evdev) {
	if (evdev && !evdev->paused) {
		scan(evdev);
	}
}

void evdev_set_sink(struct evdev *evdev, struct event_sink sink) {
	if (evdev) {
		bool paused = evdev->paused;
		evdev_pause(evdev, true);
		evdev->config.sink = sink;
		evdev_pause(evdev, paused);
	}
}
