/* Opens an included file, relative to the file that includes it. */
#include "config/include.h"

#include <sys/stat.h>

#include "config/path.h"

/* Reports an error and returns false if `file` would include itself or pass a limit. */
static bool may_include(struct report *report, struct include_state *state,
	const struct text_file *includer, struct location location, FILE *file, const char *path) {
	struct stat status = {0};
	fstat(fileno(file), &status);
	int depth = 0;
	for (; includer; includer = includer->includer, depth++) {
		if (includer->device == status.st_dev && includer->inode == status.st_ino) {
			report_error(report, location,
				"\"%s\" ends up including itself; remove this " INCLUDE_DIRECTIVE, path);
			report->partial = true;
			return false;
		}
	}
	if (depth > LIMIT_INCLUDE_DEPTH || ++state->count > LIMIT_INCLUDES) {
		report_error(report, location, "too many includes; use at most %d, nested at most %d deep",
			LIMIT_INCLUDES, LIMIT_INCLUDE_DEPTH);
		state->failed = true;
	}
	return !state->failed;
}

struct text_file include_read(struct report *report, struct include_state *state,
	const struct text_file *includer, struct location location, const char *name) {
	struct text_file included = {0};
	const char *path = path_resolve(report->arena, location.file, name);
	report_file(report, path);
	const char *problem;
	FILE *file = text_open_regular(path, &problem);
	if (!file) {
		path_watch_missing(report, path);
		report->partial = true;
		report_error(report, location, "cannot include \"%s\": %s; %s", path, problem,
			text_advice(report->arena, path, "name a file, relative to this one"));
		return included;
	}
	if (may_include(report, state, includer, location, file, path)) {
		included = text_read(report, file, path, &state->budget);
		included.includer = includer;
		state->failed = !included.text;
	}
	fclose(file);
	return included;
}
