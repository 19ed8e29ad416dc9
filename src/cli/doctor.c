#include "cli/cli.h"

int command_doctor(const struct options *options) {
	struct show *show = options_load_show(options);
	int status = show ? STATUS_DONE : STATUS_FAILED;
	show_destroy(show);
	return status;
}
