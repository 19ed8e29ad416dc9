/* From the options to the show. */
#include <errno.h>
#include <sys/stat.h>

#include "cli/cli.h"

/* With no prefix, so that an editor can jump to `file:line`. */
static void print_line(void *data, bool is_error, const char *line) {
	(void)data;
	(void)is_error;
	fprintf(stderr, "%s\n", line);
}

/* One that is there but unreadable, or a dangling link, is an error to report, not to pass over. */
static bool has_system_playlist(void) {
	struct stat status;
	return lstat(SYSTEM_PLAYLIST, &status) == 0 || errno != ENOENT;
}

struct show_request options_show_request(const struct options *options) {
	return (struct show_request){
		.path = options->operand,
		.preset = options->preset,
		.settings = options->settings,
		.setting_count = options->setting_count,
		.reporter = {.report = print_line},
	};
}

struct show *options_load_show(const struct options *options) {
	struct show_request request = options_show_request(options);
	if (options->command == COMMAND_LIST) {
		request.path = NULL;
		request.every_preset = true;
		request.saved_too = true;
	} else if (!request.path && options->command == COMMAND_BENCH) {
		request.every_preset = !options->preset && !options->loop;
	} else if (!request.path && options->command == COMMAND_DOCTOR && has_system_playlist()) {
		request.path = SYSTEM_PLAYLIST;
	}
	struct show *show = show_load(&request);
	if (show) {
		display_merge(&show->display, &options->display);
	}
	return show;
}
