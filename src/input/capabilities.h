/*
 * The controls that an evdev device has, as sysfs lists them. Reading those needs no permission,
 * and does not wake the device as opening it would.
 */
#pragma once

#include "input/event.h"

/* The text of the files in a device's capabilities/ folder. NULL stands for an empty set. */
struct capabilities {
	const char *keys, *relative, *absolute;
};

bool capabilities_are_wanted(struct capabilities capabilities, struct event_sink sink);

/* Something to type on and switch consoles with, unlike a volume knob or a presenter's clicker. */
bool capabilities_are_keyboard(struct capabilities capabilities);
