/* Finds the encoding of a file, and converts it with iconv. */
#include "config/encoding.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <uchardet.h>
#include <uniconv.h>
#include <unistr.h>

#include "base/maths.h"

#define UTF8_GROWTH 3 /* the most bytes of UTF-8 that one byte of another encoding becomes */
#define CERTAIN_BYTES 12 /* with fewer bytes beyond ASCII, uchardet's answer is often wrong */

/*
 * uchardet knows UTF-16 and UTF-32 only by a byte-order mark, which not every program writes. A
 * playlist starts with that mark or with ASCII, so its first character shows the width.
 */
static const char *wide_encoding(struct bytes bytes) {
	static const struct {
		const char *name, *mark;
		size_t width, ascii_at;
	} encodings[] = {
		{"UTF-32LE", "\xff\xfe\0", 4, 0},
		{"UTF-32BE", "\0\0\xfe\xff", 4, 3},
		{"UTF-16LE", "\xff\xfe", 2, 0},
		{"UTF-16BE", "\xfe\xff", 2, 1},
	};
	for (size_t i = 0; i < COUNT_OF(encodings); i++) {
		size_t width = encodings[i].width, at = encodings[i].ascii_at;
		if (bytes.size < width) {
			continue;
		}
		char ascii[4] = {0};
		ascii[at] = (char)(bytes.data[at] & 0x7f);
		if (memcmp(bytes.data, encodings[i].mark, width) == 0 ||
			(ascii[at] && memcmp(bytes.data, ascii, width) == 0)) {
			return encodings[i].name;
		}
	}
	return NULL;
}

/*
 * A playlist has so few accented letters that uchardet 0.0.7 takes about one Windows-1252 file in
 * six for a rare code page of DOS, Unix or the old Mac OS. Only Windows still saves in code pages,
 * so such an answer stands for the Windows page of the same alphabet.
 */
static const char *windows_page_for(const char *detected) {
	static const char *const western[] = {"", "UTF-8", "IBM852", "IBM865", "MAC-CENTRALEUROPE",
		"VISCII", "ISO-8859-1", "ISO-8859-3", "ISO-8859-4", "ISO-8859-9", "ISO-8859-10",
		"ISO-8859-13", "ISO-8859-15", "ISO-8859-16", "WINDOWS-1257", "WINDOWS-1258"};
	for (size_t i = 0; i < COUNT_OF(western); i++) {
		if (strcmp(detected, western[i]) == 0) {
			return "WINDOWS-1252";
		}
	}
	if (strcmp(detected, "ISO-8859-2") == 0) {
		return "WINDOWS-1250";
	}
	return strcmp(detected, "MAC-CYRILLIC") == 0 ? "WINDOWS-1251" : detected;
}

static bool is_utf8(struct bytes bytes) {
	return u8_check((const uint8_t *)bytes.data, bytes.size) == NULL;
}

/* Removes the first line from `text`, and returns that line with its end. */
static struct bytes take_line(struct bytes *text) {
	struct bytes line = {text->data, strcspn(text->data, "\r\n")};
	line.size += line.size < text->size;
	*text = (struct bytes){text->data + line.size, text->size - line.size};
	return line;
}

/* uchardet sees only the lines that are not UTF-8, because English ones would outweigh them. */
static const char *detect_code_page(struct arena *arena, struct bytes text) {
	uchardet_t detector = uchardet_new();
	while (text.size > 0) {
		struct bytes line = take_line(&text);
		if (!is_utf8(line)) {
			uchardet_handle_data(detector, line.data, line.size);
		}
	}
	uchardet_data_end(detector);
	const char *name = arena_strdup(arena, windows_page_for(uchardet_get_charset(detector)));
	uchardet_delete(detector);
	return name;
}

/* Appends to `to`, which has room. Returns the rest of `from`, if a byte cannot be converted. */
static struct bytes convert(iconv_t converter, struct bytes from, struct bytes *to) {
	char *end = to->data + to->size;
	size_t room = from.size * UTF8_GROWTH;
	iconv(converter, &from.data, &from.size, &end, &room);
	iconv(converter, NULL, NULL, &end, &room);
	to->size = (size_t)(end - to->data);
	return from;
}

/* Whether the byte is one letter in the Western code page, and another in the Central European. */
static bool is_ambiguous(char byte) {
	const char text[] = {byte, '\0'};
	uint8_t *western = u8_strconv_from_encoding(text, "WINDOWS-1252", iconveh_error);
	uint8_t *central = u8_strconv_from_encoding(text, "WINDOWS-1250", iconveh_error);
	bool differs = western && central && u8_strcmp(western, central) != 0;
	free(western);
	free(central);
	return differs;
}

/* Warns if the text has so few accents that its code page is a guess, and the guess matters. */
static void warn_of_guess(
	struct report *report, const char *path, struct bytes text, const char *name) {
	int accents = 0, ambiguous_line = 0;
	for (int number = 1; text.size > 0;) {
		struct bytes line = take_line(&text);
		size_t size = is_utf8(line) ? 0 : line.size;
		for (size_t i = 0; i < size; i++) {
			if ((line.data[i] & 0x80) && ++accents < CERTAIN_BYTES && is_ambiguous(line.data[i])) {
				ambiguous_line = number;
			}
		}
		number += line.data[line.size - 1] == '\n';
	}
	if (ambiguous_line && accents < CERTAIN_BYTES) {
		report_warning(report, (struct location){path, ambiguous_line},
			"is not UTF-8, so its accents were read as %s, which is a guess; save it as UTF-8",
			name);
	}
}

bool encoding_to_utf8(struct report *report, const char *path, struct bytes *bytes) {
	struct bytes from = *bytes;
	const char *wide = wide_encoding(from);
	/* uchardet is not asked about valid UTF-8: with one accent, it answers Windows-1250. */
	if (!wide && is_utf8(from)) {
		return true;
	}
	const char *name = wide ? wide : detect_code_page(report->arena, from);
	iconv_t converter = iconv_open("UTF-8", name);
	if ((intptr_t)converter == -1) {
		report_error(report, (struct location){path, 0},
			"is in an encoding that cannot be read; save it again, in UTF-8");
		return false;
	}
	*bytes = (struct bytes){arena_alloc(report->arena, from.size + 1, UTF8_GROWTH), 0};
	if (wide) {
		from = convert(converter, from, bytes);
	} else {
		warn_of_guess(report, path, from, name);
	}
	/* A file that two editors have saved may have lines in UTF-8 among the others. */
	while (!wide && from.size > 0) {
		struct bytes line = take_line(&from);
		struct bytes rest = is_utf8(line) ? line : convert(converter, line, bytes);
		memcpy(bytes->data + bytes->size, rest.data, rest.size);
		bytes->size += rest.size;
	}
	iconv_close(converter);
	if (from.size > 0) {
		report_error(report, (struct location){path, 0},
			"starts as %s but is damaged; save it again, in UTF-8", wide);
	}
	return from.size == 0;
}
