/* Follows udev's list of devices, and keeps open those that the sink wants. */
#define LOG_MODULE "evdev"
#include "input/evdev/evdev.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/uevents.h"
#include "base/utf8.h"
#include "input/evdev/device.h"
#include "input/evdev/nodes.h"

#define NODES_MAX 128
#define NAME_SIZE 256

struct input_node {
	struct device device; /* first, so that send_to_device can find the rest */
	struct evdev *evdev; /* NULL if this entry is free */
	struct udev_device *udev;
	char name[NAME_SIZE]; /* made printable, for the log */
	struct evdev_device input;
	bool grabbed;
	bool ready; /* udev has set its permissions; until then it belongs to root */
	bool opening;
	bool try_again; /* something has changed since the opening began, so a failure is retried */
	bool unplugged; /* the entry is kept only until the opening ends */
	bool listed; /* the latest scan found it */
};

struct evdev {
	sd_event *loop;
	struct evdev_config config;
	struct uevents uevents;
	struct device_opener opener;
	struct input_node nodes[NODES_MAX];
	int keyboards;
	bool paused, started, warned_permission;
};

static bool is_open(const struct input_node *node) {
	return node->input.reader != NULL;
}

static void each_node(struct evdev *evdev, void (*visit)(struct input_node *node)) {
	for (struct input_node *node = evdev->nodes; node < evdev->nodes + NODES_MAX; node++) {
		if (node->evdev) {
			visit(node);
		}
	}
}

static void count_keyboard(struct evdev *evdev, int change) {
	bool before = evdev->keyboards > 0;
	evdev->keyboards += change;
	if (before != (evdev->keyboards > 0)) {
		evdev->config.keyboard.present(evdev->config.keyboard.data, !before);
	}
}

static bool send_to_device(const struct device *device, const struct event *event) {
	return evdev_device_write(&((const struct input_node *)device)->input, event);
}

static void detach(struct input_node *node) {
	if (node->input.slot != NO_SLOT) {
		node->device.send = NULL;
		evdev_device_release_keys(&node->input);
		node->evdev->config.sink.detach(node->evdev->config.sink.data, node->input.slot);
		node->input.slot = NO_SLOT;
	}
}

static void close_node(struct input_node *node) {
	if (!is_open(node)) {
		return;
	}
	detach(node);
	evdev_device_stop(&node->input);
	device_opener_close(&node->evdev->opener, node->input.handle);
	if (node->input.keyboard) {
		count_keyboard(node->evdev, -1);
	}
}

static void remove_node(void *data) {
	struct input_node *node = data;
	if (is_open(node)) {
		log_info("%s has gone", node->device.name);
	}
	close_node(node);
	node->unplugged = true;
	if (!node->opening) {
		udev_device_unref(node->udev);
		node->evdev = NULL;
	}
}

/* What the sink wants of the device, within what `access` allows. */
static enum interest interest_in(const struct input_node *node) {
	const struct evdev_config *config = &node->evdev->config;
	bool belongs_to_desktop = config->access == EVDEV_DESKTOP
		? capabilities_serve_desktop(node->device.capabilities)
		: node->input.keyboard && config->access == EVDEV_SHARED;
	if (node->evdev->paused || node->unplugged || belongs_to_desktop) {
		return INTEREST_NONE;
	}
	enum interest interest = config->sink.wants(config->sink.data, &node->device);
	if (interest == INTEREST_NONE || config->access == EVDEV_CONSOLE) {
		return interest;
	}
	if (config->access == EVDEV_EXCLUSIVE) {
		return node->input.keyboard ? INTEREST_GRAB : interest;
	}
	return INTEREST_LISTEN;
}

static void update_interest(struct input_node *node) {
	struct evdev *evdev = node->evdev;
	enum interest interest = interest_in(node);
	bool grab = interest == INTEREST_GRAB;
	node->try_again = node->opening;
	if (node->opening) {
		return;
	}
	if (interest == INTEREST_NONE) {
		close_node(node);
		return;
	}
	if (!is_open(node)) {
		node->grabbed = grab;
		node->opening = device_opener_open(&evdev->opener, node->device.address, grab, node);
		if (!node->opening) {
			log_warning("%s is ignored, because too many devices came at once", node->device.name);
		}
		return;
	}
	if (node->grabbed != grab) {
		node->grabbed = grab;
		device_opener_grab(&evdev->opener, node->input.handle, grab);
	}
	if (node->input.slot == NO_SLOT) {
		node->device.send = node->input.handle.writable ? send_to_device : NULL;
		node->input.slot = evdev->config.sink.attach(evdev->config.sink.data, &node->device);
	}
}

static void explain_failure(const struct input_node *node, int error) {
	const char *path = node->device.address;
	if (error != EACCES) {
		/* These two errors only mean that the device has been unplugged again. */
		bool gone = error == ENOENT || error == ENODEV;
		log_write(
			gone ? LOG_LEVEL_DEBUG : LOG_LEVEL_WARNING, LOG_MODULE, error, "cannot open %s", path);
	} else if (node->ready && !node->evdev->warned_permission) {
		log_warning("no permission to read %s, so keys and knobs do nothing; " EVDEV_ADVICE, path);
		node->evdev->warned_permission = true;
	}
}

static void start_reading(struct input_node *node, struct evdev_handle handle) {
	struct evdev *evdev = node->evdev;
	if (interest_in(node) == INTEREST_NONE ||
		!evdev_device_start(&node->input, evdev->loop, handle)) {
		device_opener_close(&evdev->opener, handle);
		return;
	}
	log_info("listening to %s (%s)", node->device.name, node->device.address);
	if (node->input.keyboard) {
		count_keyboard(evdev, 1);
	}
	update_interest(node);
}

static void on_opened(void *data, struct evdev_handle handle, int error) {
	struct input_node *node = data;
	node->opening = false;
	if (!error) {
		start_reading(node, handle);
	} else if (node->try_again) {
		update_interest(node);
	} else {
		explain_failure(node, error);
	}
	if (node->unplugged) {
		remove_node(node);
	}
}

/* A replugged device can get its old node back at once, but never its old path in sysfs. */
static struct input_node *find_node(struct evdev *evdev, struct udev_device *udev) {
	for (struct input_node *node = evdev->nodes; node < evdev->nodes + NODES_MAX; node++) {
		if (node->evdev &&
			strcmp(udev_device_get_syspath(node->udev), udev_device_get_syspath(udev)) == 0) {
			return node;
		}
	}
	return NULL;
}

static struct input_node *add_node(struct evdev *evdev, struct udev_device *udev) {
	struct device device;
	if (!evdev_describe(udev, &device)) {
		return NULL;
	}
	bool keyboard =
		evdev->config.access != EVDEV_WATCHING && capabilities_are_keyboard(device.capabilities);
	for (struct input_node *node = evdev->nodes; node < evdev->nodes + NODES_MAX; node++) {
		if (!node->evdev) {
			*node = (struct input_node){
				.device = device,
				.evdev = evdev,
				.udev = udev_device_ref(udev),
				.input = {.sink = &evdev->config.sink,
					.slot = NO_SLOT,
					.keyboard = keyboard ? &evdev->config.keyboard : NULL,
					.gone = remove_node,
					.data = node},
			};
			snprintf(node->name, sizeof(node->name), "%s", device.name);
			utf8_make_printable(node->name);
			node->device.name = node->name;
			return node;
		}
	}
	log_warning("%s is ignored, because there are more than %d devices", device.address, NODES_MAX);
	return NULL;
}

static void update_node(void *evdev, struct udev_device *udev) {
	struct input_node *node = find_node(evdev, udev);
	node = node ? node : add_node(evdev, udev);
	if (node) {
		node->listed = true;
		node->ready = udev_device_get_is_initialized(udev) > 0;
		update_interest(node);
	}
}

static void unlist(struct input_node *node) {
	node->listed = false;
}

static void remove_if_unlisted(struct input_node *node) {
	if (!node->listed) {
		remove_node(node);
	}
}

static void scan(struct evdev *evdev) {
	each_node(evdev, unlist);
	if (evdev_each_node(evdev->uevents.udev, update_node, evdev)) {
		each_node(evdev, remove_if_unlisted);
	}
}

static void on_uevent(void *data, struct udev_device *udev) {
	struct evdev *evdev = data;
	if (!udev) {
		scan(evdev);
		return;
	}
	const char *action = udev_device_get_action(udev);
	struct input_node *node = find_node(evdev, udev);
	if (!action || strcmp(action, "remove") != 0) {
		update_node(evdev, udev);
	} else if (node) {
		remove_node(node);
	}
}

struct evdev *evdev_create(sd_event *loop, const struct evdev_config *config) {
	struct evdev *evdev = calloc(1, sizeof(*evdev));
	if (evdev) {
		evdev->loop = loop;
		evdev->config = *config;
		evdev->opener.opened = on_opened;
		evdev->paused = true;
	}
	if (!evdev || !uevents_init(&evdev->uevents, loop, "input", on_uevent, evdev) ||
		!device_opener_init(&evdev->opener, loop)) {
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
	device_opener_wait(&evdev->opener);
	each_node(evdev, unlist);
	each_node(evdev, remove_if_unlisted);
	device_opener_finish(&evdev->opener);
	uevents_finish(&evdev->uevents);
	free(evdev);
}

void evdev_pause(struct evdev *evdev, bool paused) {
	evdev->paused = paused;
	if (paused || evdev->started) {
		each_node(evdev, update_interest);
		return;
	}
	evdev->started = true;
	scan(evdev);
	device_opener_wait(&evdev->opener);
}

static void read_node(struct input_node *node) {
	if (is_open(node)) {
		evdev_device_read(&node->input);
	}
}

void evdev_poll(struct evdev *evdev) {
	if (evdev) {
		each_node(evdev, read_node);
	}
}

void evdev_reconsider(struct evdev *evdev) {
	if (evdev) {
		each_node(evdev, update_interest);
	}
}
