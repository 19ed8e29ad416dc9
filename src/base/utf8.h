/* Helpers for UTF-8 text that do not depend on the locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <unistr.h>

/* The length of the character at `text`, which ends with a NUL; 0 if it is not valid UTF-8. */
static inline size_t utf8_decode(const char *text, uint32_t *character) {
	*character = (unsigned char)*text;
	int length = *text ? u8_strmbtouc(character, (const uint8_t *)text) : 1;
	return length > 0 ? (size_t)length : 0;
}

static inline bool utf8_is_control(uint32_t character) {
	return character < ' ' || (character >= 0x7f && character < 0xa0);
}

/* Lowers the letters A to Z in place, and returns `text`. */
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
