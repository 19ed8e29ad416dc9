/* `throng render`: checks the options, and renders a picture or a film. */
#include "cli/run.h"
#include "offline/files/outfile.h"
#include "offline/film.h"

int run_render(const struct options *options) {
	if (!options->output) {
		usage_error("render needs somewhere to write; add --output picture.png");
		return STATUS_USAGE;
	}
	const char *dump = options->dump;
	if (dump && !path_has_extension(dump, ".obj") && !path_has_extension(dump, ".csv")) {
		usage_error("cannot dump to \"%s\"; name a .csv or .obj file", dump);
		return STATUS_USAGE;
	}
	struct show_request request = options_show_request(options);
	struct film_config config = {
		.offline = options_offline_config(options),
		.duration = options->seconds,
		.output = options->output,
		.dump = dump,
		.audio = options->audio,
	};
	return film_render(&config, &request);
}
