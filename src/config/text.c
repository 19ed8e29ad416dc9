#include "config/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <uninorm.h>
#include <unistd.h>
#include <unistr.h>

#include "config/encoding.h"

#define FIRST_READ 16384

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

static bool is_ascii(const char *text) {
	while (*text && (unsigned char)*text < 0x80) {
		text++;
	}
	return !*text;
}

/* Whether the two are the same text in Unicode, however their accents are composed. */
static bool are_equivalent(const char *a, const char *b) {
	const uint8_t *first = (const uint8_t *)a, *second = (const uint8_t *)b;
	int order;
	return !u8_check(first, strlen(a)) && !u8_check(second, strlen(b)) &&
		u8_normcmp(first, strlen(a), second, strlen(b), UNINORM_NFD, &order) == 0 && order == 0;
}

/* The entry of `folder` that is equivalent to `name`, or else `name`. */
static const char *find_entry(struct arena *arena, const char *folder, const char *name) {
	DIR *entries = opendir(*folder ? folder : ".");
	if (!entries) {
		return name;
	}
	const char *found = name;
	for (const struct dirent *entry; found == name && (entry = readdir(entries));) {
		if (are_equivalent(entry->d_name, name)) {
			found = arena_strdup(arena, entry->d_name);
		}
	}
	closedir(entries);
	return found;
}

/*
 * A Mac stores an accent in a name as a character of its own, and a keyboard types it as part of
 * the letter. Returns `path` with each name that does not exist replaced by its equivalent on disk.
 */
static const char *spell_as_on_disk(struct arena *arena, const char *path) {
	if (is_ascii(path) || access(path, F_OK) == 0) {
		return path;
	}
	const char *done = "";
	while (*path) {
		size_t length = strcspn(path, "/");
		int slashes = (int)strspn(path + length, "/");
		const char *name = arena_strndup(arena, path, length);
		if (length > 0 && access(arena_printf(arena, "%s%s", done, name), F_OK) != 0) {
			const char *entry = find_entry(arena, done, name);
			if (entry == name) {
				break;
			}
			name = entry;
		}
		done = arena_printf(arena, "%s%s%.*s", done, name, slashes, path + length);
		path += length + (size_t)slashes;
	}
	return arena_printf(arena, "%s%s", done, path);
}

void text_watch_missing(struct report *report, const char *path) {
	if (is_ascii(path)) {
		return;
	}
	char *existing = arena_strdup(report->arena, path);
	while (access(existing, F_OK) != 0 && strcmp(existing, ".") != 0) {
		existing = dirname(existing);
	}
	report_file(report, existing);
}

const char *text_advice(struct arena *arena, const char *path, const char *otherwise) {
	if (access(path, F_OK) == 0) {
		return otherwise;
	}
	if (strpbrk(path, "\\\n\r\t\f\a\b\v")) {
		return "write / between folders, not \\";
	}
	const char *slash = strrchr(path, '/');
	const char *name = slash ? slash + 1 : path;
	size_t length = strlen(name);
	DIR *folder = opendir(slash ? arena_strndup(arena, path, (size_t)(name - path)) : ".");
	if (!folder) {
		return otherwise;
	}
	const char *advice = otherwise;
	for (const struct dirent *entry; advice == otherwise && (entry = readdir(folder));) {
		if (strncasecmp(entry->d_name, name, length) != 0 || strcmp(entry->d_name, name) == 0) {
			continue;
		}
		/* Notepad and TextEdit add an ending when they save, and then hide it. */
		const char *ending = entry->d_name + length;
		if (strcasecmp(ending, ".txt") == 0 || strcasecmp(ending, ".rtf") == 0) {
			advice = arena_printf(
				arena, "there is a \"%s\", so rename that to \"%s\"", entry->d_name, name);
		} else if (!*ending) {
			advice = arena_printf(
				arena, "letter case matters in a file's name, so write \"%s\"", entry->d_name);
		}
	}
	closedir(folder);
	return advice;
}

FILE *text_open_playlist(struct report *report, const char *path, bool files_only) {
	path = spell_as_on_disk(report->arena, path);
	struct stat status;
	if (stat(path, &status) != 0 || S_ISREG(status.st_mode)) {
		report_file(report, path);
	}
	const char *problem;
	FILE *file = open_file(path, files_only, &problem);
	if (!file) {
		report_error(report, (struct location){path, 0}, "cannot be read: %s; %s", problem,
			text_advice(report->arena, path, "name a playlist file"));
	}
	return file;
}

const char *text_resolve_path(struct arena *arena, const char *naming_file, const char *path) {
	const char *slash = naming_file ? strrchr(naming_file, '/') : NULL;
	if (slash && path[0] != '/') {
		path = arena_printf(arena, "%.*s/%s", (int)(slash - naming_file), naming_file, path);
	}
	return spell_as_on_disk(arena, path);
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
	return encoding_to_text(report, path, bytes);
}
