/* The `throng` program: runs the subcommand that the command line names. */
#include "cli/program.h"

static int (*const commands[SUBCOMMAND_COUNT])(const struct options *options) = {
	[SUBCOMMAND_PLAY] = run_play,
	[SUBCOMMAND_RENDER] = run_render,
	[SUBCOMMAND_CHECK] = run_check,
	[SUBCOMMAND_LIST] = run_list,
	[SUBCOMMAND_MONITOR] = run_monitor,
	[SUBCOMMAND_BENCH] = run_bench,
	[SUBCOMMAND_CTL] = run_ctl,
	[SUBCOMMAND_DOCTOR] = run_doctor,
	[SUBCOMMAND_INIT] = run_init,
	[SUBCOMMAND_SHEET] = run_sheet,
	[SUBCOMMAND_ALIGN] = run_align,
	[SUBCOMMAND_PREVIEW] = run_preview,
};

static int run(const struct options *options) {
	return commands[options->command](options);
}

int main(int argc, char **argv) {
	return program_main(argc, argv, run);
}
