/* `throng play`: configures the live loop from the options, and runs it. */
#define LOG_MODULE "play"
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/log.h"
#include "cli/run.h"
#include "live/live.h"
#include "live/watchdog/service.h"

/* Whether the alignment can be saved where the service reads it. If not, it warns. */
static bool can_align_service(void) {
	bool installed = access(SERVICE_STATE_FOLDER, F_OK) == 0 || access(SYSTEM_PLAYLIST, F_OK) == 0;
	if (getenv("STATE_DIRECTORY") || !installed) {
		return false;
	}
	if (geteuid() != 0 && access(SERVICE_STATE_FOLDER, W_OK) != 0) {
		log_warning("the corners will be yours alone; to align the service, use sudo");
		return false;
	}
	/* The service runs as another user, who must be able to read the file. */
	umask(S_IWGRP | S_IWOTH);
	return true;
}

int run_play(const struct options *options) {
	struct live_config config = {
		.playlist =
			{
				.request = options_show_request(options),
				.optional = !options->operand,
				.unattended = !options->windows && service_is_present(),
			},
		.output =
			{
				.display = options->display,
				.width = options->size.width,
				.height = options->size.height,
				.screen = options->screen,
				.offscreen = strcmp(options->output, "offscreen") == 0,
				.windows = options->windows,
			},
		.aligns = options->command == SUBCOMMAND_ALIGN,
		.aligns_service = options->command == SUBCOMMAND_ALIGN && can_align_service(),
		.socket = options->socket,
		.shader_dir = options->shader_dir,
		.seed = options->seed,
		.seed_is_random = options->seed_is_random,
		.quality = options->quality,
		.drawing = options->drawing,
		.limit = options->seconds,
	};
	if (!options->operand) {
		config.playlist.request.path = SYSTEM_PLAYLIST;
	}
	static const enum exit_status statuses[] = {
		[LIVE_DONE] = STATUS_DONE,
		[LIVE_FAILED] = STATUS_FAILED,
		[LIVE_BAD_PLAYLIST] = STATUS_USAGE,
	};
	return statuses[live_run(&config)];
}
