/* Classes of character, with the typographic ones that editors put in place of plain ones. */
#pragma once

#include <ctype.h>

#include "base/utf8.h"

#define BYTE_ORDER_MARK 0xfeff
#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"
#define PUNCTUATION "=:{}()[],;"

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

/* White space, including no-break and thin spaces. */
static inline bool is_space(uint32_t character) {
	return character == ' ' || (character >= '\t' && character <= '\r') || character == 0xa0 ||
		(character >= 0x2000 && character <= 0x200a) || character == 0x202f ||
		character == 0x205f || character == 0x3000;
}

static inline bool is_dash(uint32_t character) {
	return (character >= 0x2010 && character <= 0x2015) || character == 0x2212;
}

static inline bool is_blank(uint32_t character) {
	return is_space(character) || is_invisible(character);
}

static inline bool is_line_end(uint32_t character) {
	return character == '\n' || character == '\r' || character == 0x85 || character == 0x2028 ||
		character == 0x2029;
}

static inline bool is_name_character(char character) {
	return isalnum((unsigned char)character) || character == '_' || character == '-' ||
		character == '*';
}

/* Like utf8_decode, but a byte that is not UTF-8 counts as a character of length 1. */
static inline size_t next_character(const char *text, uint32_t *character) {
	size_t length = utf8_decode(text, character);
	return length ? length : 1;
}

/* Stops at the end of the line. */
static inline const char *skip_blanks(const char *text) {
	uint32_t character;
	size_t length;
	while (length = next_character(text, &character), character != '\n' && is_blank(character)) {
		text += length;
	}
	return text;
}

static inline bool starts_double_quote(const char *text) {
	uint32_t character;
	next_character(text, &character);
	return is_double_quote(character);
}

static inline bool starts_comment(const char *text) {
	return text[0] == '#' || (text[0] == '/' && (text[1] == '/' || text[1] == '*'));
}
