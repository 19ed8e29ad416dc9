/* `throng bench`: loads the presets to measure, and runs one of the two benchmarks. */
#include "offline/bench/bench.h"
#include "cli/run.h"

int run_bench(const struct options *options) {
	struct offline_config config = options_offline_config(options);
	config.request.every_preset = !options->operand && !options->preset && !config.loop;
	config.size = config.size.width ? config.size : OFFLINE_DEFAULT_SIZE;
	struct show *show = show_load(&config.request);
	if (!show) {
		return STATUS_USAGE;
	}
	struct gpu *gpu = gpu_create_headless();
	bool passed = gpu && (config.loop ? bench_playlist : bench_presets)(&config, show, gpu);
	gpu_destroy(gpu);
	show_destroy(show);
	return passed ? STATUS_DONE : STATUS_FAILED;
}
