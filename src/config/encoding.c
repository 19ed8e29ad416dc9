#include "config/encoding.h"

#include <ctype.h>
#include <iconv.h>
#include <string.h>

#include "base/maths.h"
#include "base/utf8.h"

#define UTF8_GROWTH 3 /* the most bytes that one byte of another encoding becomes */
#define BYTE_ORDER_MARK 0xfeff
/* One that an editor took for letters, and saved again. */
#define MISREAD_MARK "\u00ef\u00bb\u00bf"
#define DOS_END_OF_FILE 0x1a
#define HIGH_BYTES 128

/* A playlist starts with a byte-order mark or with ASCII, whose zero bytes give the width away. */
static const char *wide_encoding(struct bytes bytes) {
	static const struct {
		const char *name;
		size_t width;
		bool big_endian;
	} encodings[] = {
		{"UTF-32LE", 4, false},
		{"UTF-32BE", 4, true},
		{"UTF-16LE", 2, false},
		{"UTF-16BE", 2, true},
	};
	for (size_t i = 0; i < COUNT_OF(encodings); i++) {
		size_t width = encodings[i].width;
		uint32_t first = 0;
		for (size_t j = 0; j < width && width <= bytes.size; j++) {
			first = first << 8 | (uint8_t)bytes.data[encodings[i].big_endian ? j : width - 1 - j];
		}
		if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80)) {
			return encodings[i].name;
		}
	}
	return NULL;
}

/* Appends to `to`, which has room. False if some of `from` is not in that encoding. */
static bool convert(const char *encoding, struct bytes from, struct bytes *to) {
	iconv_t converter = iconv_open("UTF-8", encoding);
	if ((intptr_t)converter == -1) {
		return false;
	}
	char *end = to->data + to->size;
	size_t room = from.size * UTF8_GROWTH;
	iconv(converter, &from.data, &from.size, &end, &room);
	iconv_close(converter);
	to->size = (size_t)(end - to->data);
	return from.size == 0;
}

static bool is_line_end(uint32_t character) {
	return character == '\n' || character == '\r' || character == 0x85 || character == 0x2028 ||
		character == 0x2029;
}

static bool is_binary(uint32_t character) {
	return character < ' ' && character != '\t' && character != '\f' && character != '\v';
}

/*
 * Where Mac OS Roman has quotes, a dash, a no-break space and small accented letters, Windows-1252
 * has capitals and rare signs, and the other way about. Each byte votes by the company it keeps.
 */
static const char *narrow_encoding(struct bytes bytes) {
	long mac = 0;
	for (size_t i = 1, length; i < bytes.size; i += length ? length : 1) {
		uint32_t byte;
		length = utf8_decode(bytes.data + i, &byte);
		unsigned char before = (unsigned char)bytes.data[i - 1];
		unsigned char after = (unsigned char)bytes.data[i + 1];
		if (length > 0) {
			continue;
		}
		if (byte == 0xca || (byte >= 0xd0 && byte <= 0xd5)) {
			mac += islower(before) || (!isalpha(before) && !isalpha(after)) || byte == 0xd2;
		} else if ((byte >= 0x87 && byte <= 0x90) || byte == 0x9d || byte == 0x9f) {
			mac += islower(before) != 0;
		} else {
			mac -= byte >= 0xe0 || (byte >= 0x91 && byte <= 0x94) || byte == 0xa0;
		}
	}
	return mac > 0 ? "MACINTOSH" : "CP1252";
}

/* A one-byte encoding, learnt as its bytes are met: opening a converter is slow. */
struct code_page {
	const char *name;
	char characters[HIGH_BYTES][UTF8_GROWTH + 1];
};

static bool convert_byte(struct code_page *page, char byte, struct bytes *to) {
	char *character = page->characters[(unsigned char)byte - HIGH_BYTES];
	if (!*character) {
		convert(page->name, (struct bytes){&byte, 1}, &(struct bytes){character, 0});
	}
	to->size = (size_t)(stpcpy(to->data + to->size, character) - to->data);
	return *character != '\0';
}

/* Bytes that are not UTF-8 are judged one by one, since an edited file may mix two encodings. */
static const char *clean(struct report *report, const char *path, struct bytes from) {
	struct bytes to = {arena_alloc(report->arena, from.size + 1, UTF8_GROWTH), 0};
	struct code_page page = {0};
	int line = 1;
	for (size_t i = 0, length; i < from.size; i += length) {
		uint32_t character;
		length = utf8_decode(from.data + i, &character);
		bool valid = true;
		if (length == 0) {
			length = 1;
			page.name = page.name ? page.name : narrow_encoding(from);
			valid = convert_byte(&page, from.data[i], &to);
		} else if (is_line_end(character)) {
			/* A file converted to CRLF twice has two CRs before each LF. */
			length += character == '\r' && strncmp(from.data + i, "\r\r\n", 3) == 0;
			length += character == '\r' && from.data[i + length] == '\n';
			to.data[to.size++] = '\n';
			line++;
		} else if (is_binary(character)) {
			valid = character == DOS_END_OF_FILE && i + 1 == from.size;
		} else if (character != BYTE_ORDER_MARK) {
			memcpy(to.data + to.size, from.data + i, length);
			to.size += length;
		}
		if (!valid) {
			report_error(report, (struct location){path, line},
				"the byte 0x%02x is not text; save the playlist as plain text, in UTF-8",
				(unsigned char)from.data[i]);
			return NULL;
		}
	}
	size_t mark = strlen(MISREAD_MARK);
	return to.data + (strncmp(to.data, MISREAD_MARK, mark) == 0 ? mark : 0);
}

const char *encoding_to_text(struct report *report, const char *path, struct bytes bytes) {
	if (strncmp(bytes.data, "{\\rtf", 5) == 0) {
		report_error(report, (struct location){path, 1},
			"this is rich text (RTF); save it as plain text (in TextEdit: Format, Make Plain "
			"Text)");
		return NULL;
	}
	const char *encoding = wide_encoding(bytes);
	if (encoding) {
		struct bytes narrow = {arena_alloc(report->arena, bytes.size + 1, UTF8_GROWTH), 0};
		if (!convert(encoding, bytes, &narrow)) {
			report_error(report, (struct location){path, 0},
				"starts as %s but is damaged; save it again, in UTF-8", encoding);
			return NULL;
		}
		bytes = narrow;
	}
	return clean(report, path, bytes);
}
