#include "cli/options.h"

int command_check(const struct options *options) {
	if (!options->operand && !options->preset) {
		usage_error(COMMAND_CHECK, "check needs a playlist; write `throng check FILE`");
		return STATUS_USAGE;
	}
	struct show *show = options_load_show(options);
	if (!show) {
		return STATUS_USAGE;
	}
	show_print(show, stdout);
	show_destroy(show);
	return STATUS_DONE;
}
