#include "input/capabilities.h"

#include <limits.h>
#include <linux/input-event-codes.h>
#include <stdlib.h>
#include <string.h>

#define WORD_BITS ((int)sizeof(unsigned long) * CHAR_BIT)

/* A set is a row of hexadecimal longs, the most significant first, with no leading zeros. */
static bool contains(const char *set, int code) {
	if (!set) {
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

static bool any_wanted(const char *set, int count, enum event_kind kind, struct event_sink sink) {
	for (int code = 0; code < count; code++) {
		if (contains(set, code) && sink.wants(sink.data, kind, code)) {
			return true;
		}
	}
	return false;
}

bool capabilities_are_wanted(struct capabilities capabilities, struct event_sink sink) {
	return any_wanted(capabilities.keys, KEY_CNT, EVENT_KEY, sink) ||
		any_wanted(capabilities.relative, REL_CNT, EVENT_RELATIVE, sink) ||
		any_wanted(capabilities.absolute, ABS_CNT, EVENT_ABSOLUTE, sink);
}

bool capabilities_are_keyboard(struct capabilities capabilities) {
	const char *keys = capabilities.keys;
	return contains(keys, KEY_A) && contains(keys, KEY_LEFTCTRL) && contains(keys, KEY_LEFTALT) &&
		contains(keys, KEY_F1);
}
