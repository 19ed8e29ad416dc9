/* `throng sheet`: checks the options, and renders a contact sheet. */
#include <string.h>
#include <unistd.h>

#include "cli/run.h"
#include "offline/files/outfile.h"
#include "offline/sheet/sheet.h"

static const char *find_misuse(const struct offline_config *config) {
	if (!config->output) {
		return "sheet needs somewhere to write; add --output sheet.png";
	}
	if (strcmp(config->output, "-") != 0) {
		if (!path_has_extension(config->output, ".png")) {
			return "a sheet is a PNG; write --output sheet.png";
		}
	} else if (config->json || isatty(STDOUT_FILENO)) {
		return "the picture cannot share standard output with a terminal or with --json; write "
			   "--output sheet.png";
	}
	return config->system && config->presets.count > 0
		? "--system and --preset both choose the presets; give only one of them"
		: NULL;
}

int run_sheet(const struct options *options) {
	struct offline_config config = options_offline_config(options);
	const char *misuse = find_misuse(&config);
	if (misuse) {
		usage_error("%s", misuse);
		return STATUS_USAGE;
	}
	return sheet_render(&config);
}
