/*
 * The controls that an evdev device has, as sysfs lists them. Reading those needs no permission,
 * and does not wake the device as opening it would.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The text of a device's `properties` file and of those in capabilities/. NULL is an empty set. */
struct capabilities {
	const char *keys, *relative, *absolute, *properties;
};

/* Enough for any set. */
#define CAPABILITIES_TEXT_MAX 256

/* Writes the set that has these codes, and returns `text`. */
const char *capabilities_write(const int *codes, size_t count, char text[CAPABILITIES_TEXT_MAX]);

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
/* It types or points, so a desktop passes its events on to the window that has the focus. */
bool capabilities_serve_desktop(struct capabilities capabilities);
