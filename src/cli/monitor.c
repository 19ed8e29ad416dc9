#include "cli/cli.h"

int command_monitor(const struct options *options) {
	(void)options;
	return STATUS_FAILED;
}
