#include "cli/program.h"

static int (*const commands[COMMAND_COUNT])(const struct options *options) = {
	[COMMAND_PLAY] = command_play,
	[COMMAND_RENDER] = command_render,
	[COMMAND_CHECK] = command_check,
	[COMMAND_LIST] = command_list,
	[COMMAND_MONITOR] = command_monitor,
	[COMMAND_BENCH] = command_bench,
	[COMMAND_CTL] = command_ctl,
	[COMMAND_DOCTOR] = command_doctor,
	[COMMAND_INIT] = command_init,
	[COMMAND_SHEET] = command_sheet,
	[COMMAND_ALIGN] = command_align,
	[COMMAND_PREVIEW] = command_preview,
};

static int run(const struct options *options) {
	return commands[options->command](options);
}

int main(int argc, char **argv) {
	return program_main(argc, argv, run);
}
