#include "cli/recorder.h"

#include <string.h>
#include <unistd.h>

#include "cli/options.h"

bool recorder_init(
	struct recorder *recorder, const char *path, struct frame_rate rate, int64_t length) {
	*recorder = (struct recorder){.kind = RECORD_STILL, .path = path, .rate = rate};
	if (path_has_extension(path, ".png")) {
		struct frame_pattern pattern;
		if (!frame_pattern_parse(&pattern, path)) {
			return false;
		}
		if (pattern.suffix) {
			recorder->kind = RECORD_SEQUENCE;
			sequence_init(&recorder->sequence, pattern, length);
		}
		return true;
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

bool recorder_is_allowed(const struct recorder *recorder, const struct claims *claims) {
	return recorder->kind == RECORD_SEQUENCE ? sequence_is_allowed(&recorder->sequence, claims)
											 : claims_allow(claims, recorder->path);
}

bool recorder_prepare(struct recorder *recorder) {
	return recorder->kind == RECORD_SEQUENCE ? sequence_prepare(&recorder->sequence)
											 : outfile_probe(recorder->path);
}

bool recorder_write(struct recorder *recorder, const struct frame *frame) {
	if (recorder->kind == RECORD_SEQUENCE) {
		return sequence_write(&recorder->sequence, frame);
	}
	struct outfile *file = &recorder->file;
	bool video = recorder->kind == RECORD_VIDEO;
	if (!file->stream) {
		if (!outfile_open(file, recorder->path)) {
			return false;
		}
		if (video) {
			encode_y4m_header(file->stream, frame->width, frame->height, recorder->rate);
		}
	}
	if (video ? encode_y4m_frame(file->stream, frame) : encode_png(file->stream, frame, false)) {
		return true;
	}
	/* Closing at once reports the failure while errno still tells its cause. */
	outfile_close(file);
	return false;
}

bool recorder_close(struct recorder *recorder) {
	return recorder->kind == RECORD_SEQUENCE || outfile_close(&recorder->file);
}

bool recorder_finish(struct recorder *recorder, bool keep) {
	return recorder->kind == RECORD_SEQUENCE ? sequence_finish(&recorder->sequence, keep)
											 : outfile_finish(&recorder->file, keep);
}
