#include "offline/files/frame_writer.h"

#include <string.h>
#include <unistd.h>

#include "base/usage.h"

bool frame_writer_init(
	struct frame_writer *writer, const char *path, struct frame_rate rate, int64_t length) {
	*writer = (struct frame_writer){.kind = OUTPUT_STILL, .path = path, .rate = rate};
	if (path_has_extension(path, ".png")) {
		struct frame_pattern pattern;
		if (!frame_pattern_parse(&pattern, path)) {
			return false;
		}
		if (pattern.suffix) {
			writer->kind = OUTPUT_SEQUENCE;
			png_sequence_init(&writer->sequence, pattern, length);
		}
		return true;
	}
	writer->kind = OUTPUT_VIDEO;
	if (strcmp(path, "-") == 0 && isatty(STDOUT_FILENO)) {
		usage_error(
			"video would garble this terminal; pipe it on, as in --output - | ffmpeg -i - x.mp4");
		return false;
	}
	if (strcmp(path, "-") != 0 && !path_has_extension(path, ".y4m")) {
		usage_error(
			"cannot write \"%s\"; name x.png, dir/%%05d.png or x.y4m, or for other formats write "
			"--output - | ffmpeg -i - FILE",
			path);
		return false;
	}
	return true;
}

bool frame_writer_is_allowed(
	const struct frame_writer *writer, const struct overwrite_guard *guard) {
	return writer->kind == OUTPUT_SEQUENCE ? png_sequence_is_allowed(&writer->sequence, guard)
										   : overwrite_guard_allows(guard, writer->path);
}

bool frame_writer_prepare(struct frame_writer *writer) {
	return writer->kind == OUTPUT_SEQUENCE ? png_sequence_prepare(&writer->sequence)
										   : outfile_probe(writer->path);
}

bool frame_writer_write(struct frame_writer *writer, const struct frame *frame) {
	if (writer->kind == OUTPUT_SEQUENCE) {
		return png_sequence_write(&writer->sequence, frame);
	}
	struct outfile *file = &writer->file;
	bool video = writer->kind == OUTPUT_VIDEO;
	if (!file->stream) {
		if (!outfile_open(file, writer->path)) {
			return false;
		}
		if (video) {
			encode_y4m_header(file->stream, frame->width, frame->height, writer->rate);
		}
	}
	if (video ? encode_y4m_frame(file->stream, frame) : encode_png(file->stream, frame, false)) {
		return true;
	}
	/* Closing at once reports the failure while errno still tells its cause. */
	outfile_close(file);
	return false;
}

bool frame_writer_close(struct frame_writer *writer) {
	return writer->kind == OUTPUT_SEQUENCE || outfile_close(&writer->file);
}

bool frame_writer_finish(struct frame_writer *writer, bool keep) {
	return writer->kind == OUTPUT_SEQUENCE ? png_sequence_finish(&writer->sequence, keep)
										   : outfile_finish(&writer->file, keep);
}
