#define LOG_MODULE "render"
#include "offline/files/png_sequence.h"

#include <ctype.h>
#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/log.h"
#include "base/usage.h"
#include "offline/files/outfile.h"

#define DIGITS "0123456789"
#define DIGITS_MAX 18
#define ASIDE_TEMPLATE "earlier-frames-XXXXXX"
/* Room in a path for a frame's number, and for the folder that a frame is moved aside into. */
#define PATH_MARGIN 64

static const char *file_name(const char *path) {
	const char *slash = strrchr(path, '/');
	return slash ? slash + 1 : path;
}

/* In 100%dusk.png the d starts a word. After a zero, as in %05d, it can only mean a number. */
static bool marks_number(const char *mark, const char *letter) {
	unsigned char next = (unsigned char)letter[1];
	return *letter == 'd' && (mark[1] == '0' || !(isalnum(next) || next == '\'' || next >= 0x80));
}

bool frame_pattern_parse(struct frame_pattern *pattern, const char *path) {
	*pattern = (struct frame_pattern){.path = path};
	for (const char *mark = strchr(file_name(path), '%'); mark; mark = strchr(mark + 1, '%')) {
		const char *letter = mark + 1 + strspn(mark + 1, DIGITS);
		if (!*letter || !marks_number(mark, letter)) {
			continue;
		}
		long digits = strtol(mark + 1, NULL, 10);
		if (pattern->suffix || digits > DIGITS_MAX) {
			usage_error(
				"\"%s\" is not a usable pattern; write one number of up to %d digits, as in "
				"dir/%%05d.png",
				path, DIGITS_MAX);
			return false;
		}
		*pattern = (struct frame_pattern){path, (int)(mark - path), (int)digits, letter + 1};
	}
	if (pattern->suffix && strlen(path) >= PATH_MAX - PATH_MARGIN) {
		usage_error("the path of the output is too long; name a shorter one");
		return false;
	}
	return true;
}

static const char *frame_path(
	const struct frame_pattern *pattern, int64_t number, char path[PATH_MAX]) {
	snprintf(path, PATH_MAX, "%.*s%0*" PRId64 "%s", pattern->prefix, pattern->path, pattern->digits,
		number, pattern->suffix);
	return path;
}

/* The number for which the pattern gives exactly this name, or -1. */
static int64_t frame_number(const struct frame_pattern *pattern, const char *name) {
	size_t before = (size_t)(pattern->path + pattern->prefix - file_name(pattern->path));
	/* The suffix may start with digits too. */
	size_t around = before + strlen(pattern->suffix);
	size_t width = strlen(name) > around ? strlen(name) - around : 0;
	if (width == 0 || width > DIGITS_MAX || strspn(name + before, DIGITS) < width) {
		return -1;
	}
	int64_t number = 0;
	for (size_t i = 0; i < width; i++) {
		number = 10 * number + (name[before + i] - '0');
	}
	char path[PATH_MAX];
	return strcmp(file_name(frame_path(pattern, number, path)), name) == 0 ? number : -1;
}

static int compare_numbers(const void *a, const void *b) {
	int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
	return (first > second) - (first < second);
}

/* Lists everything in the folder whose name fits the pattern. */
static size_t list_numbers(const struct png_sequence *sequence, int64_t **numbers) {
	size_t count = 0;
	DIR *folder = opendir(sequence->folder);
	if (!folder) {
		return 0;
	}
	for (const struct dirent *entry; (entry = readdir(folder));) {
		int64_t number = frame_number(&sequence->pattern, entry->d_name);
		if (number >= 0) {
			*numbers = arena_grow(sequence->arena, *numbers, count, sizeof(number));
			(*numbers)[count++] = number;
		}
	}
	closedir(folder);
	if (count > 0) {
		qsort(*numbers, count, sizeof(**numbers), compare_numbers);
	}
	return count;
}

void png_sequence_init(
	struct png_sequence *sequence, struct frame_pattern pattern, int64_t length) {
	*sequence =
		(struct png_sequence){.pattern = pattern, .length = length, .arena = arena_create()};
	snprintf(sequence->folder, sizeof(sequence->folder), "%.*s",
		(int)(file_name(pattern.path) - pattern.path), pattern.path);
	if (!sequence->folder[0]) {
		snprintf(sequence->folder, sizeof(sequence->folder), "./");
	}
	size_t count = list_numbers(sequence, &sequence->earlier);
	for (size_t i = 0; i < count; i++) {
		int64_t number = sequence->earlier[i];
		char path[PATH_MAX];
		if (path_is_stream(frame_path(&pattern, number, path))) {
			continue;
		}
		/* 2024.png fits %d.png, but is a frame only if every number before it is there too. */
		if (number < length || number == (int64_t)i) {
			sequence->earlier[sequence->earlier_count++] = number;
		} else {
			sequence->unrelated_count++;
		}
	}
}

bool png_sequence_is_allowed(
	const struct png_sequence *sequence, const struct overwrite_guard *guard) {
	char path[PATH_MAX];
	for (size_t i = 0; i < sequence->earlier_count; i++) {
		if (!overwrite_guard_allows(
				guard, frame_path(&sequence->pattern, sequence->earlier[i], path))) {
			return false;
		}
	}
	/* Another output may be a link to a frame that does not exist yet. */
	for (size_t i = 0; i < guard->count; i++) {
		const char *destination = guard->items[i].destination;
		int64_t number =
			destination ? frame_number(&sequence->pattern, file_name(destination)) : -1;
		if (number >= 0 && number < sequence->length &&
			!overwrite_guard_allows(guard, frame_path(&sequence->pattern, number, path))) {
			return false;
		}
	}
	return true;
}

bool png_sequence_prepare(struct png_sequence *sequence) {
	if (mkdir(sequence->folder, ACCESSPERMS) != 0 && errno != EEXIST) {
		log_errno("cannot make the folder \"%s\"", sequence->folder);
		return false;
	}
	int64_t *numbers = NULL;
	size_t count = list_numbers(sequence, &numbers);
	char path[PATH_MAX];
	for (size_t i = 0; i < count && numbers[i] < sequence->length; i++) {
		if (path_is_stream(frame_path(&sequence->pattern, numbers[i], path)) &&
			!outfile_probe(path)) {
			return false;
		}
	}
	/* A frame that has been made read-only is neither replaced nor removed. */
	for (size_t i = 0; i < sequence->earlier_count; i++) {
		if (access(frame_path(&sequence->pattern, sequence->earlier[i], path), W_OK) != 0 &&
			errno != ENOENT) {
			outfile_log_failure(path);
			return false;
		}
	}
	frame_path(&sequence->pattern, sequence->length - 1, path);
	if ((access(path, F_OK) != 0 && errno != ENOENT) ||
		!temp_dir_create(&sequence->temp_dir, sequence->folder)) {
		outfile_log_failure(path);
		return false;
	}
	return true;
}

bool png_sequence_write(struct png_sequence *sequence, const struct frame *frame) {
	char path[PATH_MAX];
	int64_t number = sequence->written++;
	bool direct = path_is_stream(frame_path(&sequence->pattern, number, path));
	FILE *stream =
		direct ? fopen(path, "wbe") : temp_dir_open_file(&sequence->temp_dir, number, path);
	if (!stream) {
		outfile_log_failure(path);
		return false;
	}
	bool encoded = encode_png(stream, frame, true);
	if (!outfile_close_stream(stream, path) || !encoded) {
		return false;
	}
	if (!direct && sequence->earlier_count == 0 &&
		!temp_dir_move_file(&sequence->temp_dir, number, path)) {
		outfile_log_failure(path);
		return false;
	}
	return true;
}

/* The path of an earlier frame, and the path to which it is moved while it is being replaced. */
struct earlier_paths {
	char usual[PATH_MAX], aside[2 * PATH_MAX];
};

static void find_earlier_paths(const struct png_sequence *sequence, size_t index, const char *aside,
	struct earlier_paths *paths) {
	frame_path(&sequence->pattern, sequence->earlier[index], paths->usual);
	snprintf(paths->aside, sizeof(paths->aside), "%s/%s", aside, file_name(paths->usual));
}

static bool move_earlier_aside(const struct png_sequence *sequence, const char *aside) {
	for (size_t i = sequence->earlier_count; i-- > 0;) {
		struct earlier_paths paths;
		find_earlier_paths(sequence, i, aside, &paths);
		if (rename(paths.usual, paths.aside) != 0 && errno != ENOENT) {
			outfile_log_failure(paths.usual);
			return false;
		}
	}
	return true;
}

/* Moves all the new frames into place, or none of them. */
static bool move_new_frames_in(const struct png_sequence *sequence) {
	char path[PATH_MAX];
	for (int64_t number = 0; number < sequence->written; number++) {
		if (path_is_stream(frame_path(&sequence->pattern, number, path)) ||
			temp_dir_move_file(&sequence->temp_dir, number, path)) {
			continue;
		}
		outfile_log_failure(path);
		while (number-- > 0) {
			if (!path_is_stream(frame_path(&sequence->pattern, number, path))) {
				unlink(path);
			}
		}
		return false;
	}
	return true;
}

/*
 * No system call swaps many files at once. So all earlier frames are moved aside before any new
 * frame moves in, and are deleted last. Even SIGKILL then cannot leave the two sets mixed.
 */
static bool replace_earlier(const struct png_sequence *sequence) {
	char *aside = arena_printf(sequence->arena, "%s" ASIDE_TEMPLATE, sequence->folder);
	if (!mkdtemp(aside)) {
		log_errno("cannot replace the frames in \"%s\"", sequence->folder);
		return false;
	}
	bool replaced = move_earlier_aside(sequence, aside) && move_new_frames_in(sequence);
	for (size_t i = 0; i < sequence->earlier_count; i++) {
		struct earlier_paths paths;
		find_earlier_paths(sequence, i, aside, &paths);
		if (replaced) {
			unlink(paths.aside);
		} else {
			rename(paths.aside, paths.usual);
		}
	}
	if (rmdir(aside) != 0) {
		log_warning("some of the earlier frames are left in \"%s\"", aside);
	}
	return replaced;
}

bool png_sequence_finish(struct png_sequence *sequence, bool keep) {
	keep = keep && (sequence->earlier_count == 0 || replace_earlier(sequence));
	if (keep && sequence->unrelated_count > 0) {
		log_warning("\"%s\" also fits %zu other file%s, which may not be frames and so stay",
			sequence->pattern.path, sequence->unrelated_count,
			sequence->unrelated_count == 1 ? "" : "s");
	}
	temp_dir_destroy(&sequence->temp_dir);
	arena_destroy(sequence->arena);
	return keep;
}
