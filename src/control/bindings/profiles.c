/* Chooses a device's profiles by its name, its port and the controls that it has. */
#include "control/bindings/profiles.h"

#include <linux/input-event-codes.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

/* The length of the longest of `names` that is part of `text`; 0 if none is. */
static size_t named_in(struct device_names names, const char *text) {
	size_t longest = 0;
	for (size_t i = 0; i < names.count; i++) {
		if (strlen(names.parts[i]) > longest && strcasestr(text, names.parts[i])) {
			longest = strlen(names.parts[i]);
		}
	}
	return longest;
}

/*
 * Most drivers name a gamepad's buttons by position. Those for pads with the Xbox layout name them
 * by label: X, on the left, is BTN_X, which is BTN_NORTH, and Y, at the top, is BTN_WEST.
 */
static bool swaps_north_and_west(const struct device *device) {
	static const char *const drivers[] = {"xpad", "xone", "hid-steam"};
	static const char *const names[] = {"Xbox", "X-Box"};
	return named_in((struct device_names){names, COUNT_OF(names)}, device->name) > 0 ||
		(device->driver &&
			named_in((struct device_names){drivers, COUNT_OF(drivers)}, device->driver) > 0);
}

struct control_id device_control_id(const struct device *device, const struct binding *binding) {
	struct control_id id = binding->control;
	if (binding->by_position && (id.code == BTN_NORTH || id.code == BTN_WEST) &&
		swaps_north_and_west(device)) {
		id.code = id.code == BTN_NORTH ? BTN_WEST : BTN_NORTH;
	}
	return id;
}

bool device_has_binding(const struct device *device, const struct binding *binding) {
	const struct control_id *id = &binding->control;
	if (control_id_is_midi(id) != (device->kind == DEVICE_MIDI)) {
		return false;
	}
	if (binding->device && !strcasestr(device->name, binding->device) &&
		!strcasestr(device->port, binding->device)) {
		return false;
	}
	return control_id_is_midi(id) ||
		capabilities_have(device->capabilities, control_id_evdev_type(id),
			device_control_id(device, binding).code);
}

static bool has_type(const struct device *device, enum device_type type) {
	static bool (*const tests[])(struct capabilities) = {
		[DEVICE_TYPE_KEYBOARD] = capabilities_are_keyboard,
		[DEVICE_TYPE_MOUSE] = capabilities_are_mouse,
		[DEVICE_TYPE_TOUCH_SCREEN] = capabilities_are_touch_screen,
		[DEVICE_TYPE_GAMEPAD] = capabilities_are_gamepad,
	};
	return type == DEVICE_TYPE_ANY || tests[type](device->capabilities);
}

static bool fits(const struct device_profile *profile, const struct device *device) {
	if (!has_type(device, profile->type)) {
		return false;
	}
	for (size_t i = 0; i < profile->binding_count; i++) {
		if (device_has_binding(device, &profile->bindings[i])) {
			return true;
		}
	}
	/* An empty profile keeps the others off the device that it names. */
	return profile->binding_count == 0 && profile->names.count > 0;
}

static bool is_on_port(const struct device_profile *profile, const struct device *device) {
	const char *colon = strchr(device->address, ':');
	return profile->port == ANY_PORT || !colon || strtol(colon + 1, NULL, 10) == profile->port;
}

/* "APC MINI" is part of "APC mini mk2" too, so the longer name wins. The playlist's go first. */
static const struct device_profile *best_named(
	const struct devices_config *devices, const struct device *device) {
	const struct device_profile *best = NULL;
	size_t longest = 0;
	for (size_t i = 0; i < devices->profile_count && !(best && i == devices->own_count); i++) {
		const struct device_profile *profile = &devices->profiles[i];
		size_t length = named_in(profile->names, device->name);
		bool better_port = length == longest && best && !is_on_port(best, device);
		if ((length > longest || better_port) && fits(profile, device)) {
			best = profile;
			longest = length;
		}
	}
	return best;
}

struct profile_match profiles_match(const struct show *show, const struct device *device) {
	const struct devices_config *devices = &show->devices;
	const struct device_profile *named = best_named(devices, device);
	if (named) {
		bool ignored = named_in(named->ignored_ports, device->port) > 0;
		return (struct profile_match){{named}, !ignored && is_on_port(named, device), ignored};
	}
	struct profile_match match = {0};
	for (size_t i = 0; i < devices->profile_count && match.count < PROFILES_MAX; i++) {
		const struct device_profile *profile = &devices->profiles[i];
		if (profile->names.count == 0 && fits(profile, device)) {
			match.profiles[match.count++] = profile;
		}
	}
	return match;
}

const char *profiles_describe(
	const struct show *show, const struct device *device, char text[PROFILES_TEXT_MAX]) {
	struct profile_match match = profiles_match(show, device);
	size_t used = 0;
	for (size_t i = 0; i < match.count; i++) {
		used += (size_t)snprintf(text + used, PROFILES_TEXT_MAX - used, "%s%.*s", i ? "+" : "",
			LIMIT_NAME, match.profiles[i]->name);
	}
	return match.count > 0 ? text : NULL;
}

static bool is_among(
	struct device_names names, const struct device *device, const struct profile_match *match) {
	for (size_t i = 0; i < names.count; i++) {
		for (size_t j = 0; j < match->count; j++) {
			if (strcasecmp(names.parts[i], match->profiles[j]->name) == 0) {
				return true;
			}
		}
	}
	return named_in(names, device->name) > 0;
}

bool device_is_barred(const struct show *show, const struct device *device) {
	const struct visitors_config *visitors = &show->visitors;
	struct profile_match match = profiles_match(show, device);
	return (visitors->all_barred || is_among(visitors->barred, device, &match)) &&
		named_in(visitors->trusted, device->name) == 0;
}

bool device_is_for_visitors(const struct show *show, const struct device *device) {
	const struct visitors_config *visitors = &show->visitors;
	if (visitors->all_barred || visitors->barred.count > 0) {
		return device_is_barred(show, device);
	}
	return visitors->idle > 0 && named_in(visitors->trusted, device->name) == 0;
}
