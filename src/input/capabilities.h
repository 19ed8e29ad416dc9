/*
 * The controls that an evdev device has, as sysfs lists them. Reading those needs no permission,
 * and does not wake the device as opening it would.
 */
#pragma once

#include <stdbool.h>

/* The text of a device's `properties` file and of those in capabilities/. NULL is an empty set. */
struct capabilities {
	const char *keys, *relative, *absolute, *properties;
};

/* `type` is EV_KEY, EV_REL or EV_ABS. */
bool capabilities_have(struct capabilities capabilities, int type, int code);

/* Something to type on and switch consoles with, unlike a volume knob or a presenter's clicker. */
bool capabilities_are_keyboard(struct capabilities capabilities);
/* REL_X, REL_Y and BTN_LEFT. */
bool capabilities_are_mouse(struct capabilities capabilities);
/* ABS_X and ABS_Y are a place on the screen, and BTN_TOUCH or BTN_LEFT presses. Not a touchpad. */
bool capabilities_are_touch_screen(struct capabilities capabilities);
/* A gamepad or a joystick. */
bool capabilities_are_gamepad(struct capabilities capabilities);
