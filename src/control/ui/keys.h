/* The key repeat and the modifier keys that the menu and the aligner share. */
#pragma once

#include <linux/input-event-codes.h>
#include <stdbool.h>

#include "base/clock.h"
#include "base/maths.h"

#define REPEAT_DELAY (350 * NS_PER_MS)
/* A key repeats for this long at most, because a keyboard that is unplugged sends no release. */
#define REPEAT_TIME_MAX (10 * NS_PER_SECOND)

/* Each has one bit for its left key and one for its right. Shift is fine, and Ctrl is coarse. */
enum modifier {
	MODIFIER_SHIFT = 0x03,
	MODIFIER_CONTROL = 0x0c,
	MODIFIER_ALT = 0x30,
};

/* The modifiers that are down after this press or release, which may be of any key. */
static inline unsigned modifiers_after(unsigned modifiers, int code, bool down) {
	static const int codes[] = {
		KEY_LEFTSHIFT, KEY_RIGHTSHIFT, KEY_LEFTCTRL, KEY_RIGHTCTRL, KEY_LEFTALT, KEY_RIGHTALT};
	for (size_t i = 0; i < COUNT_OF(codes); i++) {
		if (codes[i] == code) {
			return down ? modifiers | 1u << i : modifiers & ~(1u << i);
		}
	}
	return modifiers;
}
