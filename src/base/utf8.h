/* Reading UTF-8 without the locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The length of the character at `text`, which ends with a NUL; 0 if it is not valid UTF-8. */
static inline size_t utf8_decode(const char *text, uint32_t *character) {
	static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
	const unsigned char *bytes = (const unsigned char *)text;
	*character = bytes[0];
	if (bytes[0] < 0x80) {
		return 1;
	}
	if (bytes[0] < 0xc0 || bytes[0] > 0xf4) {
		return 0;
	}
	size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
	uint32_t code = bytes[0] & (0x7fu >> length);
	for (size_t i = 1; i < length; i++) {
		if ((bytes[i] & 0xc0) != 0x80) {
			return 0;
		}
		code = code << 6 | (bytes[i] & 0x3fu);
	}
	if (code < smallest[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
		return 0;
	}
	*character = code;
	return length;
}

static inline bool utf8_is_control(uint32_t character) {
	return character < ' ' || (character >= 0x7f && character < 0xa0);
}

/* Only A to Z change. Returns `text`. */
static inline char *utf8_make_lower(char *text) {
	for (char *c = text; *c; c++) {
		*c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
	}
	return text;
}

/* Replaces with '?' whatever is not UTF-8, would break the line, or would drive a terminal. */
static inline void utf8_make_printable(char *text) {
	while (*text) {
		uint32_t character;
		size_t length = utf8_decode(text, &character);
		if (length == 0 || utf8_is_control(character)) {
			*text = '?';
			length = 1;
		}
		text += length;
	}
}
