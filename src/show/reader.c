/* What the readers of playlists, of the built-in files and of the state files have in common. */
#include <errno.h>
#include <unistd.h>

#include "base/embed.h"
#include "show/value.h"

#define FORMAT_VERSION 1

void reader_init(struct reader *reader, struct show *show) {
	*reader = (struct reader){.show = show, .scratch = arena_create()};
	reader->report.arena = reader->scratch;
	reader->own.outer = &reader->built_in;
}

void reader_finish(struct reader *reader) {
	document_destroy_all(reader->documents);
	arena_destroy(reader->scratch);
}

const config_setting_t *read_embedded(struct reader *reader, const char *path) {
	return document_read(&reader->documents, &reader->report,
		lex_text(&reader->report, (struct location){path, 1}, embed_find(path)));
}

/* The rest of a newer playlist would only give misleading errors. */
bool read_version(struct reader *reader, const config_setting_t *root) {
	static const struct param param = {
		.name = "version", .kind = PARAM_INTEGER, .min = FORMAT_VERSION, .max = 999};
	double version = FORMAT_VERSION;
	value_member(reader, root, &param, &version);
	if (version > FORMAT_VERSION) {
		setting_error(reader, config_setting_get_member(root, "version"),
			"version %g needs a newer Throng; upgrade, or write version = %d", version,
			FORMAT_VERSION);
	}
	return version == FORMAT_VERSION;
}

bool read_state_file(const char *path, struct reporter reporter,
	void (*read)(struct reader *reader, const config_setting_t *root, void *data), void *data) {
	if (access(path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR)) {
		return true;
	}
	struct show show = {0};
	struct reader reader;
	reader_init(&reader, &show);
	show.arena = reader.scratch;
	const config_setting_t *root =
		document_read(&reader.documents, &reader.report, lex_file(&reader.report, path, true));
	if (root && read_version(&reader, root)) {
		read(&reader, root, data);
	}
	report_deliver(&reader.report, reporter);
	reader_finish(&reader);
	return reader.report.errors == 0;
}
