#include "show/text.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/maths.h"
#include "base/utf8.h"

#define FIRST_READ 16384
#define UTF8_GROWTH 3 /* the most bytes that one byte of another encoding becomes */
#define BYTE_ORDER_MARK 0xfeff
#define DOS_END_OF_FILE 0x1a

/* The data is followed by a NUL, but may hold others. */
struct bytes {
	char *data;
	size_t size;
};

static FILE *open_file(const char *path, bool files_only, const char **problem) {
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
	if (fd < 0) {
		*problem = strerror(errno);
		return NULL;
	}
	struct stat status;
	FILE *file = NULL;
	if (fstat(fd, &status) == 0 &&
		(files_only ? !S_ISREG(status.st_mode) : S_ISDIR(status.st_mode))) {
		*problem = S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file";
	} else {
		file = fdopen(fd, "rb");
		*problem = file ? NULL : strerror(errno);
	}
	if (!file) {
		close(fd);
	}
	return file;
}

FILE *text_open_regular(const char *path, const char **problem) {
	return open_file(path, true, problem);
}

/* Notepad and TextEdit add an ending when they save, and then hide it. */
static const char *advise_on_absence(struct report *report, const char *path) {
	static const char *const endings[] = {".txt", ".TXT", ".rtf"};
	for (size_t i = 0; i < COUNT_OF(endings); i++) {
		const char *other = arena_printf(report->arena, "%s%s", path, endings[i]);
		if (access(other, F_OK) == 0) {
			return arena_printf(report->arena, "there is a \"%s\", so rename that without its %s",
				other, endings[i]);
		}
	}
	return "name a playlist file";
}

FILE *text_open_playlist(struct report *report, const char *path, bool files_only) {
	struct stat status;
	bool exists = stat(path, &status) == 0;
	if (!exists || S_ISREG(status.st_mode)) {
		report_file(report, path);
	}
	const char *problem;
	FILE *file = open_file(path, files_only, &problem);
	if (!file) {
		report_error(report, (struct location){path, 0}, "cannot be read: %s; %s", problem,
			exists ? "name a playlist file" : advise_on_absence(report, path));
	}
	return file;
}

const char *text_resolve_path(struct arena *arena, const char *naming_file, const char *path) {
	const char *slash = naming_file ? strrchr(naming_file, '/') : NULL;
	if (!slash || path[0] == '/') {
		return path;
	}
	return arena_printf(arena, "%.*s/%s", (int)(slash - naming_file), naming_file, path);
}

/* Stops once it has more than `limit` bytes. Returns what went wrong, or NULL. */
static const char *read_bytes(struct arena *arena, int fd, size_t limit, struct bytes *bytes) {
	*bytes = (struct bytes){"", 0};
	for (size_t capacity = 0; bytes->size <= limit;) {
		if (bytes->size == capacity) {
			capacity = capacity ? 4 * capacity : FIRST_READ;
			capacity = capacity > limit ? limit + 1 : capacity;
			bytes->data = memcpy(arena_alloc(arena, capacity + 1, 1), bytes->data, bytes->size);
		}
		/* A pipe that has no writer yet would read as empty. */
		int ready = poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, LIMIT_SILENCE_S * 1000);
		if (ready == 0) {
			return "it is a pipe or a device, and nothing comes from it";
		}
		ssize_t count =
			ready < 0 ? -1 : read(fd, bytes->data + bytes->size, capacity - bytes->size);
		if (count == 0) {
			break;
		}
		if (count > 0) {
			bytes->size += (size_t)count;
		} else if (errno != EINTR && errno != EAGAIN) {
			return strerror(errno);
		}
	}
	return NULL;
}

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

/* Bytes that are not UTF-8 are judged one by one, since an edited file may mix two encodings. */
static const char *clean(struct report *report, const char *path, struct bytes from) {
	struct bytes to = {arena_alloc(report->arena, from.size + 1, UTF8_GROWTH), 0};
	int line = 1;
	for (size_t i = 0, length; i < from.size; i += length) {
		uint32_t character;
		length = utf8_decode(from.data + i, &character);
		bool valid = true;
		if (length == 0) {
			length = 1;
			valid = convert("CP1252", (struct bytes){from.data + i, 1}, &to);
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
	return to.data;
}

const char *text_read(struct report *report, FILE *file, const char *path, size_t *budget) {
	struct location whole = {path, 0};
	struct bytes bytes;
	const char *problem = read_bytes(report->arena, fileno(file), *budget, &bytes);
	if (problem) {
		report_error(report, whole, "cannot be read: %s; name a playlist file", problem);
		return NULL;
	}
	if (bytes.size > *budget) {
		report_error(report, whole,
			"too large; a playlist and the files that it includes may hold %d MiB", LIMIT_TEXT_MIB);
		return NULL;
	}
	*budget -= bytes.size;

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
			report_error(
				report, whole, "starts as %s but is damaged; save it again, in UTF-8", encoding);
			return NULL;
		}
		bytes = narrow;
	}
	return clean(report, path, bytes);
}
