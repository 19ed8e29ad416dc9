/* The kinds of character that editors and pasting put in place of plain ones. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A typographic double quote, which may end a string. */
static inline bool is_curly_quote(uint32_t character) {
	return (character >= 0x201c && character <= 0x201f) || character == 0xab || character == 0xbb;
}

static inline bool is_double_quote(uint32_t character) {
	return character == '"' || is_curly_quote(character);
}

static inline bool is_single_quote(uint32_t character) {
	return character == '\'' || (character >= 0x2018 && character <= 0x201b);
}

static inline bool is_quote(uint32_t character) {
	return is_double_quote(character) || is_single_quote(character);
}

/* Soft hyphens, zero-width spaces and joiners, and marks of direction. */
static inline bool is_invisible(uint32_t character) {
	return character == 0xad || (character >= 0x200b && character <= 0x200f) ||
		(character >= 0x202a && character <= 0x202e) ||
		(character >= 0x2060 && character <= 0x2069);
}

/* With the no-break and thin kinds. */
static inline bool is_space(uint32_t character) {
	return character == ' ' || (character >= '\t' && character <= '\r') || character == 0xa0 ||
		(character >= 0x2000 && character <= 0x200a) || character == 0x202f ||
		character == 0x205f || character == 0x3000;
}

static inline bool is_dash(uint32_t character) {
	return (character >= 0x2010 && character <= 0x2015) || character == 0x2212;
}
