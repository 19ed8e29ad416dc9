/* Reads an evdev node's name and capabilities from sysfs, through libudev. */
#define LOG_MODULE "evdev"
#include "input/evdev/nodes.h"

#include <string.h>

#include "base/log.h"

bool evdev_describe(struct udev_device *node, struct device *device) {
	struct udev_device *parent = udev_device_get_parent(node);
	if (!parent || strncmp(udev_device_get_sysname(node), "event", strlen("event")) != 0) {
		return false;
	}
	struct udev_device *hardware = udev_device_get_parent(parent);
	*device = (struct device){
		.kind = DEVICE_EVDEV,
		.name = udev_device_get_sysattr_value(parent, "name"),
		.port = "",
		.address = udev_device_get_devnode(node),
		.capabilities =
			{
				.keys = udev_device_get_sysattr_value(parent, "capabilities/key"),
				.relative = udev_device_get_sysattr_value(parent, "capabilities/rel"),
				.absolute = udev_device_get_sysattr_value(parent, "capabilities/abs"),
				.properties = udev_device_get_sysattr_value(parent, "properties"),
			},
		.driver = hardware ? udev_device_get_driver(hardware) : NULL,
	};
	return device->name && device->address;
}

bool evdev_each_node(
	struct udev *udev, void (*visit)(void *data, struct udev_device *node), void *data) {
	struct udev_enumerate *list = udev ? udev_enumerate_new(udev) : NULL;
	if (!list) {
		log_errno("cannot list input devices");
		return false;
	}
	udev_enumerate_add_match_subsystem(list, "input");
	udev_enumerate_add_match_sysname(list, "event*");
	udev_enumerate_scan_devices(list);
	struct udev_list_entry *entry = udev_enumerate_get_list_entry(list);
	for (; entry; entry = udev_list_entry_get_next(entry)) {
		struct udev_device *node =
			udev_device_new_from_syspath(udev, udev_list_entry_get_name(entry));
		if (node) {
			visit(data, node);
			udev_device_unref(node);
		}
	}
	udev_enumerate_unref(list);
	return true;
}
