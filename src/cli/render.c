/* `throng render`: checks the options, and renders a picture or a film. */
#include "cli/run.h"
#include "offline/files/outfile.h"
#include "offline/film.h"

int run_render(const struct options *options) {
	struct offline_config config = options_offline_config(options);
	if (!config.output) {
		usage_error("render needs somewhere to write; add --output picture.png");
		return STATUS_USAGE;
	}
	const char *dump = config.dump;
	if (dump && !path_has_extension(dump, ".obj") && !path_has_extension(dump, ".csv")) {
		usage_error("cannot dump to \"%s\"; name a .csv or .obj file", dump);
		return STATUS_USAGE;
	}
	return film_render(&config);
}
