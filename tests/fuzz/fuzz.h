/* What libFuzzer calls, and how a target tells it that a promise was broken. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/utf8.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) \
	do { \
		if (!(condition)) { \
			fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition); \
			abort(); \
		} \
	} while (0)

static inline bool is_printable(const char *text) {
	for (size_t length; *text; text += length) {
		uint32_t character;
		length = utf8_decode(text, &character);
		if (length == 0 || utf8_is_control(character)) {
			return false;
		}
	}
	return true;
}
