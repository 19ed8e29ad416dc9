#define LOG_MODULE "render"
#include "cli/recorder.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "cli/options.h"
#include "cli/outfile.h"

#define DIGITS_MAX 18

/* Finds %d or %05d in the file's name. Any other % is an ordinary character. */
static bool parse_pattern(struct recorder *recorder) {
	const char *slash = strrchr(recorder->path, '/');
	const char *name = slash ? slash + 1 : recorder->path;
	for (const char *mark = strchr(name, '%'); mark; mark = strchr(mark + 1, '%')) {
		const char *letter = mark + 1 + strspn(mark + 1, "0123456789");
		if (*letter != 'd') {
			continue;
		}
		long digits = strtol(mark + 1, NULL, 10);
		if (recorder->kind == RECORD_SEQUENCE || digits > DIGITS_MAX) {
			usage_error(COMMAND_RENDER,
				"\"%s\" is not a usable pattern; write one number of up to %d digits, as in "
				"dir/%%05d.png",
				recorder->path, DIGITS_MAX);
			return false;
		}
		recorder->kind = RECORD_SEQUENCE;
		recorder->prefix = (int)(mark - recorder->path);
		recorder->digits = (int)digits;
		recorder->suffix = letter + 1;
	}
	return true;
}

bool recorder_init(struct recorder *recorder, const char *path, struct frame_rate rate) {
	*recorder = (struct recorder){.kind = RECORD_STILL, .path = path, .rate = rate};
	if (path_has_extension(path, ".png")) {
		return parse_pattern(recorder);
	}
	recorder->kind = RECORD_VIDEO;
	if (strcmp(path, "-") == 0 && isatty(STDOUT_FILENO)) {
		usage_error(COMMAND_RENDER,
			"video would garble this terminal; pipe it on, as in --output - | ffmpeg -i - x.mp4");
		return false;
	}
	if (strcmp(path, "-") != 0 && !path_has_extension(path, ".y4m")) {
		usage_error(COMMAND_RENDER,
			"cannot write \"%s\"; name x.png, dir/%%05d.png or x.y4m, or for other formats write "
			"--output - | ffmpeg -i - FILE",
			path);
		return false;
	}
	return true;
}

/* The file that the next frame goes to. */
static bool next_path(const struct recorder *recorder, char path[PATH_MAX]) {
	int length = recorder->kind == RECORD_SEQUENCE
		? snprintf(path, PATH_MAX, "%.*s%0*" PRId64 "%s", recorder->prefix, recorder->path,
			  recorder->digits, recorder->count, recorder->suffix)
		: snprintf(path, PATH_MAX, "%s", recorder->path);
	if (length >= PATH_MAX) {
		log_error("the path of the output is too long");
	}
	return length < PATH_MAX;
}

bool recorder_prepare(const struct recorder *recorder) {
	char path[PATH_MAX];
	if (!next_path(recorder, path)) {
		return false;
	}
	char *slash = strrchr(path, '/');
	if (recorder->kind == RECORD_SEQUENCE && slash && slash != path) {
		*slash = '\0';
		if (mkdir(path, 0777) != 0 && errno != EEXIST) {
			log_errno("cannot make the folder \"%s\"", path);
			return false;
		}
		*slash = '/';
	}
	return outfile_probe(path);
}

static bool write_picture(const struct recorder *recorder, const struct frame *frame) {
	char path[PATH_MAX];
	FILE *file = next_path(recorder, path) ? outfile_open(path) : NULL;
	return file &&
		outfile_close(file, path, encode_png(file, frame, recorder->kind == RECORD_SEQUENCE));
}

static bool write_video(struct recorder *recorder, const struct frame *frame) {
	if (!recorder->video) {
		recorder->video = outfile_open(recorder->path);
		if (!recorder->video) {
			return false;
		}
		encode_y4m_header(recorder->video, frame->width, frame->height, recorder->rate);
	}
	/* Closing at once reports the failure while errno still tells its cause. */
	return encode_y4m_frame(recorder->video, frame) || recorder_finish(recorder, false);
}

bool recorder_write(struct recorder *recorder, const struct frame *frame) {
	bool written = recorder->kind == RECORD_VIDEO ? write_video(recorder, frame)
												  : write_picture(recorder, frame);
	recorder->count++;
	return written;
}

bool recorder_finish(struct recorder *recorder, bool complete) {
	FILE *video = recorder->video;
	recorder->video = NULL;
	return video ? outfile_close(video, recorder->path, complete) : complete;
}
