/* A playlist's `devices` and `visitors`: what each controller does when plugged in, and may not. */
#pragma once

#include "show/binding.h"

/* Parts of names. Letter case does not count. */
struct device_names {
	const char *const *parts;
	size_t count;
};

enum device_type {
	DEVICE_TYPE_ANY,
	DEVICE_TYPE_KEYBOARD,
	DEVICE_TYPE_MOUSE,
	DEVICE_TYPE_TOUCH_SCREEN,
	DEVICE_TYPE_GAMEPAD,
};

#define LAMP_STATES 4

/* A light that shows the state of whatever its control is bound to. */
struct lamp_spec {
	struct source control;
	struct source send; /* a CC or a note; for evdev, only its code counts */
	int evdev_type; /* EV_LED or EV_MSC; 0 for MIDI */
	bool ring; /* it shows a position, from values[0] to values[1] */
	int values[LAMP_STATES]; /* otherwise one for each enum lamp */
};

#define ANY_PORT (-1)

/* One with neither names nor a type is for any device that has one of its controls. */
struct profile {
	const char *name;
	struct device_names names;
	enum device_type type;
	int port; /* of a MIDI client */
	struct device_names ignored_ports;
	const struct binding *bindings;
	size_t binding_count;
	const struct lamp_spec *lamps;
	size_t lamp_count;
};

struct devices_config {
	struct profile *profiles; /* the playlist's own, then the built-in ones that are on */
	size_t profile_count, own_count;
	bool all_barred;
	struct device_names barred, trusted;
};
