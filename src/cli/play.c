/* `throng play`: from the options to the live loop. */
#include <string.h>

#include "cli/cli.h"
#include "live/live.h"
#include "live/service.h"

int play_show(const struct options *options, const struct window_system *windows) {
	struct live_config config = {
		.playlist =
			{
				.request = options_show_request(options),
				.optional = !options->operand,
				.unattended = !windows && service_is_present(),
			},
		.display = options->display,
		.width = options->width,
		.height = options->height,
		.screen = options->screen,
		.offscreen = strcmp(options->output, "offscreen") == 0,
		.windows = windows,
		.socket = options->socket,
		.shader_dir = options->shader_dir,
		.seed = options->seed,
		.seed_is_random = options->seed_is_random,
		.quality = options->quality,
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

int command_play(const struct options *options) {
	return play_show(options, NULL);
}
