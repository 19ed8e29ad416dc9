/* Matches a device against a show: which profiles and bindings it has, and whether it is barred. */
#pragma once

#include "input/event.h"
#include "show/devices.h"
#include "show/show.h"

#define PROFILES_MAX 8
#define PROFILES_TEXT_MAX ((size_t)PROFILES_MAX * (LIMIT_NAME + 1))

/* The profile that names the device best, or if none does, each profile that fits its controls. */
struct profile_match {
	const struct device_profile *profiles[PROFILES_MAX];
	size_t count;
	bool ignored; /* the device is a port that is not to be opened */
};

struct profile_match profiles_match(const struct show *show, const struct device *device);
/* The names of a device's profiles, as in "keyboard+mouse". Returns `text`, or NULL for none. */
const char *profiles_describe(
	const struct show *show, const struct device *device, char text[PROFILES_TEXT_MAX]);

/* Whether the device has the binding's name, and may have its control. */
bool device_has_binding(const struct device *device, const struct binding *binding);
/* Whether the device is barred from quitting, saving, learning and opening the menu. */
bool device_is_barred(const struct show *show, const struct device *device);
/*
 * Whether the device's commands are a visitor's. If the show bars any devices, those are the
 * visitors' devices. If it bars none but has an idle time, all but the trusted ones are.
 */
bool device_is_for_visitors(const struct show *show, const struct device *device);
/* What this device sends for the binding's control. */
struct control_id device_control_id(const struct device *device, const struct binding *binding);
