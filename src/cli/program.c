#define LOG_MODULE "main"
#include "cli/program.h"

#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "base/usage.h"
#include "cli/complete.h"
#include "cli/parse.h"
#include "cli/subcommands.h"
#include "gpu/shader/source.h"

#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>

/*
 * EGL unloads the driver before LeakSanitizer looks, and what only the driver's globals pointed to
 * would then count as leaked. Keeping it loaded needs no suppression, so real leaks still show.
 */
int dlclose(void *handle) {
	(void)handle;
	return 0;
}
#endif

static bool use_shader_dir(const struct options *options) {
	struct shader_dir *dir = shader_dir_read(options->shader_dir);
	if (!dir || dir->problem[0]) {
		log_error("%s", dir ? dir->problem : "out of memory");
		shader_dir_destroy(dir);
		return false;
	}
	if (dir->count == 0) {
		log_warning("%s has no shaders yet; lay it out as shaders/ is", options->shader_dir);
	}
	source_use_dir(
		dir, options->command == SUBCOMMAND_PLAY || options->command == SUBCOMMAND_PREVIEW);
	return true;
}

static int parse_and_run(int argc, char **argv, const struct window_system *windows) {
	if (argc > 1 && strcmp(argv[1], "--complete") == 0) {
		complete_print(argv + 2);
		return STATUS_DONE;
	}
	struct options options;
	enum parse_result parsed = options_parse(&options, argc, argv);
	if (parsed != PARSE_RUN) {
		return parsed == PARSE_ANSWERED ? STATUS_DONE : STATUS_USAGE;
	}
	log_set_level(options.verbose ? LOG_LEVEL_DEBUG : LOG_LEVEL_INFO);
	if (options.shader_dir && !use_shader_dir(&options)) {
		return STATUS_USAGE;
	}
	options.windows = windows;
	return subcommands[options.command].run(&options);
}

int program_main(int argc, char **argv, const struct window_system *windows) {
	int status = parse_and_run(argc, argv, windows);
	errno = 0;
	if ((fflush(stdout) != 0 || ferror(stdout)) && status == STATUS_DONE) {
		log_errno("cannot write to standard output");
		status = STATUS_FAILED;
	}
	return status;
}
