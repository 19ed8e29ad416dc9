/* `throng sheet`: checks the options, and renders a contact sheet. */
#include <string.h>
#include <unistd.h>

#include "cli/run.h"
#include "offline/files/outfile.h"
#include "offline/sheet/sheet.h"

static const char *find_misuse(const struct options *options) {
	if (!options->output) {
		return "sheet needs somewhere to write; add --output sheet.png";
	}
	if (strcmp(options->output, "-") != 0) {
		if (!path_has_extension(options->output, ".png")) {
			return "a sheet is a PNG; write --output sheet.png";
		}
	} else if (options->json || isatty(STDOUT_FILENO)) {
		return "the picture cannot share standard output with a terminal or with --json; write "
			   "--output sheet.png";
	}
	return options->system && options->presets.count > 0
		? "--system and --preset both choose the presets; give only one of them"
		: NULL;
}

int run_sheet(const struct options *options) {
	const char *misuse = find_misuse(options);
	if (misuse) {
		usage_error("%s", misuse);
		return STATUS_USAGE;
	}
	return sheet_render(&(struct sheet_config){
		.offline = options_offline_config(options),
		.request = options_show_request(options),
		.output = options->output,
		.json = options->json,
		.presets = options->presets.items,
		.preset_count = options->presets.count,
		.sweeps = options->sweeps.items,
		.sweep_count = options->sweeps.count,
		.system = options->system,
		.tile = options->tile,
		.columns = options->columns,
	});
}
