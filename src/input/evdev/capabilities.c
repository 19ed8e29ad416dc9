/* Tests the bit sets that sysfs prints, and classifies a device by them. */
#include "input/evdev/capabilities.h"

#include <limits.h>
#include <linux/input-event-codes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORD_BITS ((int)sizeof(unsigned long) * CHAR_BIT)

/* A set is a row of hexadecimal longs, the most significant first, with no leading zeros. */
static bool contains(const char *set, int code) {
	if (!set || code < 0) {
		return false;
	}
	size_t length = strlen(set);
	for (int word = 0;; word++) {
		const char *space = memrchr(set, ' ', length);
		if (word == code / WORD_BITS) {
			return (strtoul(space ? space : set, NULL, 16) >> (code % WORD_BITS)) & 1;
		}
		if (!space) {
			return false;
		}
		length = (size_t)(space - set);
	}
}

const char *capabilities_write(const int *codes, size_t count, char text[CAPABILITIES_TEXT_MAX]) {
	unsigned long words[KEY_CNT / WORD_BITS] = {0};
	for (size_t i = 0; i < count; i++) {
		words[codes[i] / WORD_BITS] |= 1UL << (codes[i] % WORD_BITS);
	}
	size_t used = 0;
	for (int word = KEY_CNT / WORD_BITS - 1; word >= 0; word--) {
		if (used > 0 || words[word] || word == 0) {
			used += (size_t)snprintf(
				text + used, CAPABILITIES_TEXT_MAX - used, "%s%lx", used ? " " : "", words[word]);
		}
	}
	return text;
}

bool capabilities_have(struct capabilities capabilities, int type, int code) {
	switch (type) {
	case EV_KEY:
		return contains(capabilities.keys, code);
	case EV_REL:
		return contains(capabilities.relative, code);
	case EV_ABS:
		return contains(capabilities.absolute, code);
	default:
		return false;
	}
}

bool capabilities_are_keyboard(struct capabilities capabilities) {
	const char *keys = capabilities.keys;
	return contains(keys, KEY_A) && contains(keys, KEY_LEFTCTRL) && contains(keys, KEY_LEFTALT) &&
		contains(keys, KEY_F1);
}

bool capabilities_are_mouse(struct capabilities capabilities) {
	return contains(capabilities.relative, REL_X) && contains(capabilities.relative, REL_Y) &&
		contains(capabilities.keys, BTN_LEFT);
}

/* Some touch screens, and a virtual machine's pointer, pose as a mouse with absolute axes. */
bool capabilities_are_touch_screen(struct capabilities capabilities) {
	const char *keys = capabilities.keys;
	bool touchpad =
		contains(keys, BTN_TOOL_FINGER) && !contains(capabilities.properties, INPUT_PROP_DIRECT);
	return contains(capabilities.absolute, ABS_X) && contains(capabilities.absolute, ABS_Y) &&
		(contains(keys, BTN_TOUCH) || contains(keys, BTN_LEFT)) && !touchpad &&
		!capabilities_are_gamepad(capabilities);
}

bool capabilities_are_gamepad(struct capabilities capabilities) {
	return contains(capabilities.keys, BTN_GAMEPAD) || contains(capabilities.keys, BTN_JOYSTICK);
}

/* A presenter's clicker or a macro pad types too, with only a few keys. */
bool capabilities_serve_desktop(struct capabilities capabilities) {
	for (int key = KEY_ESC; key <= KEY_DELETE; key++) {
		if (contains(capabilities.keys, key)) {
			return true;
		}
	}
	return capabilities_are_mouse(capabilities) || capabilities_are_touch_screen(capabilities) ||
		contains(capabilities.keys, BTN_TOOL_FINGER);
}
