/* Runs the playlist's reader and printer on a state file. */
#include "show/stored/state_file.h"

#include <errno.h>
#include <unistd.h>

#include "show/load_state.h"
#include "show/sections/version.h"

bool state_file_exists(const char *path) {
	return access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

bool state_file_load(
	const char *path, const struct section *section, void *object, struct reporter reporter) {
	if (!state_file_exists(path)) {
		return true;
	}
	struct reader reader;
	struct load_state state = {0};
	reader_init(&reader, NULL, &state);
	const config_setting_t *root = reader_parse(&reader, reader_tokenise_file(&reader, path, true));
	if (root && version_is_known(&reader, root)) {
		section_read(&reader, section, root, object);
	}
	report_deliver(&reader.report, reporter);
	reader_finish(&reader);
	return reader.report.errors == 0;
}

void state_file_print(
	FILE *file, const char *comment, const struct section *section, const void *object) {
	fputs(comment, file);
	struct printer printer = printer_for_file(file);
	section_print_members(&printer, section, object);
	printer_close(&printer);
}
