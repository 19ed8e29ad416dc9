/* `throng preview`: hands over to throng-preview, so that throng itself links no window system. */
#define LOG_MODULE "preview"
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "cli/run.h"

#define PROGRAM "throng-preview"

int run_preview(const struct options *options) {
	if (options->windows) {
		return run_play(options);
	}
	char path[PATH_MAX + sizeof(PROGRAM)] = "";
	char *slash = readlink("/proc/self/exe", path, PATH_MAX - 1) > 0 ? strrchr(path, '/') : NULL;
	options->arguments[0] = PROGRAM;
	if (slash) {
		memcpy(slash + 1, PROGRAM, sizeof(PROGRAM));
		execv(path, options->arguments);
	}
	execvp(PROGRAM, options->arguments);
	log_errno("cannot start " PROGRAM
			  "; install the package of that name, or in a checkout type `./run preview`");
	return STATUS_FAILED;
}
