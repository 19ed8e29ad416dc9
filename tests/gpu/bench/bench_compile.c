/*
 * A benchmark of how long a system that is new to a context holds up the frame loop.
 *
 *     MESA_SHADER_CACHE_DIR=$(mktemp -d) bench-compile loop|thread SYSTEM...
 *
 * With `loop`, the system's first use compiles its programs. With `thread`, sim_programs_ready is
 * called once a frame first, as the player does. Give each run an empty shader cache. It prints the
 * processor time of the loop's thread, so other work on the machine does not change the figures.
 */
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "fixture.h"
#include "gpu/program.h"
#include "gpu/transfer.h"
#include "render/canvas.h"

#define WIDTH 96
#define HEIGHT 54
#define AGENTS 500

static bool use_thread;
static char **system_names;

/* Returns the processor time that this thread has used since the last call, in ms. */
static double lap_ms(void) {
	static double last;
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	double before = last;
	last = (double)now.tv_sec * 1e3 + (double)now.tv_nsec / NS_PER_MS;
	return last - before;
}

/* Polls until the system's programs are ready, and returns the longest call in ms. */
static double poll_until_ready(const struct system *system, const double *values) {
	double longest = 0;
	for (bool ready = false; !ready;) {
		nanosleep(&(struct timespec){.tv_nsec = NS_PER_SECOND / SIM_RATE}, NULL);
		lap_ms();
		ready = sim_programs_ready(gpu, system, values, system->impl->raster != NULL);
		longest = fmax(longest, lap_ms());
	}
	return longest;
}

/* Returns the time that a sim's creation and its first frame take, in ms. */
static double first_frame(const struct system *system, const double *values, bool raster) {
	static const struct assets no_assets;
	struct canvas canvas;
	(raster ? canvas_init_raster : canvas_init)(&canvas, gpu, WIDTH, HEIGHT);
	lap_ms();
	struct sim *sim = sim_create(gpu,
		&(struct sim_config){system, values, &no_assets, WIDTH, HEIGHT, raster ? WIDTH : 0,
			raster ? HEIGHT : 0, .agents_max = AGENTS});
	assert_non_null(sim);
	if (raster) {
		canvas_use_raster(&canvas, &sim->raster);
	}
	sim_step(sim);
	canvas_begin(&canvas, (struct canvas_frame){.blend = 1, .elapsed = SIM_DT, .effort = 1});
	sim_draw(sim);
	glFinish();
	double ms = lap_ms();
	sim_destroy(sim);
	canvas_finish(&canvas);
	return ms;
}

TEST(measure) {
	/* A player has all of these before its first frame. */
	while (!programs_ready(gpu, &pool_passes, ALL_VARIANTS) ||
		!programs_ready(gpu, &transfer_passes, ALL_VARIANTS)) {
		programs_wait(gpu);
	}
	for (char **name = system_names; *name; name++) {
		const struct system *system = system_find(*name);
		assert_non_null(system);
		double values[PARAM_MAX];
		for (int i = 0; i < system->param_count; i++) {
			values[i] = system->params[i].initial;
		}
		double longest_poll = use_thread ? poll_until_ready(system, values) : 0;
		double compute = first_frame(system, values, false);
		double raster = system->impl->raster ? first_frame(system, values, true) : 0;
		printf("%-12s longest poll %6.1f ms, first frame %7.1f ms, then by raster %7.1f ms\n",
			*name, longest_poll, compute, raster);
	}
}

int main(int argc, char **argv) {
	use_thread = argc > 2 && strcmp(argv[1], "thread") == 0;
	if (argc < 3 || (!use_thread && strcmp(argv[1], "loop") != 0)) {
		fputs("usage: bench-compile loop|thread SYSTEM...\n", stderr);
		return 2;
	}
	system_names = argv + 2;
	const struct CMUnitTest tests[] = {GPU_TEST(measure)};
	return RUN_GPU_TESTS(tests);
}
