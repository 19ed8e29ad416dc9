/* `throng bench`: loads the presets to measure, and runs one of the two benchmarks. */
#include "offline/bench/bench.h"
#include "cli/run.h"

int run_bench(const struct options *options) {
	struct show_request request = options_show_request(options);
	request.every_preset = !request.path && !request.preset && !options->loop;
	struct show *show = show_load(&request);
	if (!show) {
		return STATUS_USAGE;
	}
	struct bench_config config = {
		.offline = options_offline_config(options),
		.frames = options->frames,
		.json = options->json,
	};
	if (config.offline.size.width == 0) {
		config.offline.size = OFFLINE_DEFAULT_SIZE;
	}
	struct gpu *gpu = gpu_create_headless();
	bool passed = gpu && (options->loop ? bench_playlist : bench_presets)(&config, show, gpu);
	gpu_destroy(gpu);
	show_destroy(show);
	return passed ? STATUS_DONE : STATUS_FAILED;
}
