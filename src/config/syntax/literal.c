/* Scans quoted strings with their escapes, and words and numbers without quotes. */
#include "config/syntax/literal.h"

#include <stdlib.h>
#include <string.h>

#include "config/characters.h"

#define CLOSING_QUOTE 0x201d

/* As in libconfig, a backslash that starts no known escape stands for itself. */
static size_t unescape(const char *text, char *byte) {
	static const char letters[] = "\"\\nrtfabv";
	const char *letter = text[1] ? strchr(letters, text[1]) : NULL;
	if (letter) {
		*byte = "\"\\\n\r\t\f\a\b\v"[letter - letters];
		return 2;
	}
	if (tolower((unsigned char)text[1]) == 'x' && isxdigit((unsigned char)text[2]) &&
		isxdigit((unsigned char)text[3])) {
		*byte = (char)strtol((char[]){text[2], text[3], 0}, NULL, 16);
		if (*byte) {
			return 4;
		}
	}
	*byte = '\\';
	return 1;
}

static bool ends_value(const char *text) {
	text = skip_blanks(text);
	return strchr("\n,;)]}=:", *text) || starts_comment(text);
}

/*
 * Editors curl some quotes and not others, so the two ends of a string need not match. But a curly
 * quote or an apostrophe may also be part of the text: it closes the string only where a value can
 * end, and only if it does not answer a quote that opened within the string.
 */
static bool closes_string(uint32_t opener, uint32_t character, const char *after, bool *inner) {
	if (is_single_quote(opener)) {
		return is_single_quote(character) && ends_value(after);
	}
	if (!is_curly_quote(character)) {
		return character == '"';
	}
	if (*inner) {
		*inner = false;
		return false;
	}
	if (ends_value(after) ||
		(skip_blanks(after) != after && starts_double_quote(skip_blanks(after)))) {
		return true;
	}
	*inner = character != CLOSING_QUOTE;
	return false;
}

static void append(struct literal *literal, const char *bytes, size_t length) {
	memcpy(literal->text + literal->size, bytes, length);
	literal->size += length;
}

void literal_scan_string(const char *at, bool strict, struct literal *literal) {
	literal->size = 0;
	literal->line_ends = 0;
	literal->closed = false;
	bool inner = false;
	uint32_t opener, character = 0;
	at += next_character(at, &opener);
	strict = strict && opener == '"';
	while (!literal->closed && *at && (strict || *at != '\n') && literal->size <= LIMIT_STRING) {
		if (*at == '\\') {
			at += unescape(at, &literal->text[literal->size++]);
			continue;
		}
		size_t length = next_character(at, &character);
		at += length;
		literal->closed = strict ? character == '"' : closes_string(opener, character, at, &inner);
		literal->line_ends += character == '\n';
		append(literal, at - length, literal->closed ? 0 : length);
	}
	literal->end = at;
	literal->too_long = literal->size > LIMIT_STRING;
	literal->curled = opener == '"' && character != '"';
}

static size_t decimal_length(const char *text) {
	const char *at = text + (*text == '+' || *text == '-');
	size_t digits = strspn(at, DIGITS);
	at += digits;
	if (*at == '.') {
		digits += strspn(at + 1, DIGITS);
		at += 1 + strspn(at + 1, DIGITS);
	}
	if (*at == 'e' || *at == 'E') {
		const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
		at = isdigit((unsigned char)*exponent) ? exponent + strspn(exponent, DIGITS) : at;
	}
	return digits > 0 ? (size_t)(at - text) : 0;
}

size_t literal_based_integer(const char *text, double *value) {
	int letter = text[0] == '0' ? tolower((unsigned char)text[1]) : 0;
	int base = letter == 'b' ? 2 : letter == 'o' || letter == 'q' ? 8 : letter == 'x' ? 16 : 0;
	const char *allowed = base == 2 ? "01" : base == 8 ? "01234567" : HEX_DIGITS;
	size_t digits = base ? strspn(text + 2, allowed) : 0;
	*value = 0;
	for (size_t i = 0; i < digits; i++) {
		*value = *value * base + (double)strtol((char[]){text[2 + i], 0}, NULL, base);
	}
	return digits > 0 ? 2 + digits : 0;
}

/*
 * libconfig needs nothing between a number and the next setting, as in speed=10curl=5. Returns the
 * length of such a number at the start of `text`, or 0.
 */
static size_t number_before_setting(const char *text) {
	double value;
	size_t length = literal_based_integer(text, &value);
	length = length ? length : decimal_length(text);
	if (length == 0) {
		return 0;
	}
	bool whole = !memchr(text, '.', length);
	for (int i = 0; i < 2 && whole && text[length] == 'L'; i++) {
		length++;
	}
	const char *end = text + length;
	if (!isalpha((unsigned char)*end) && *end != '*') {
		return 0;
	}
	while (is_name_character(*end)) {
		end++;
	}
	bool clock = *end == ':' && isdigit((unsigned char)end[-1]) && isdigit((unsigned char)end[1]);
	end += strspn(end, " \t\n");
	return (*end == '=' || *end == ':') && !clock ? length : 0;
}

void literal_scan_word(const char *at, bool is_value, struct literal *literal) {
	size_t number = is_value ? number_before_setting(at) : 0;
	const char *number_end = number > 0 ? at + number : NULL;
	literal->size = 0;
	literal->too_long = false;
	while (*at && at != number_end && !starts_comment(at)) {
		uint32_t character;
		size_t length = next_character(at, &character);
		/* 1:30 stays whole, so that its reader can say how to write a time. */
		bool clock = *at == ':' && literal->size > 0 && isdigit((unsigned char)literal->text[0]) &&
			isdigit((unsigned char)at[1]);
		if (is_space(character) || is_double_quote(character) ||
			(strchr(PUNCTUATION, *at) && !clock)) {
			break;
		}
		if (literal->size > LIMIT_STRING) {
			literal->too_long = true;
			break;
		}
		if (is_dash(character)) {
			append(literal, "-", 1);
		} else if (!is_invisible(character)) {
			append(literal, at, length);
		}
		at += length;
	}
	literal->end = at;
}
