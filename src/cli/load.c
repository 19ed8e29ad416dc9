/* From the options to the show. */

#include "show/load.h"
#include "cli/cli.h"

/* With no prefix, so that an editor can jump to `file:line`. */
static void print_line(void *data, bool is_error, const char *line) {
	(void)data;
	(void)is_error;
	fprintf(stderr, "%s\n", line);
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
	}
	return show_load(&request);
}
