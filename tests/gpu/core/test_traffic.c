/* Checks the model of memory traffic, and that every preset keeps within a Raspberry Pi 4's. */
#include <string.h>

#include "deck_fixture.h"
#include "fixture.h"
#include "gpu/quality.h"
#include "gpu/render_target.h"
#include "player/deck/profile.h"
#include "show/load.h"

#define MB 1e6
#define SCREEN_WIDTH 1920
#define SCREEN_HEIGHT 1080
#define SCREEN_BYTES (4.0 * SCREEN_WIDTH * SCREEN_HEIGHT)

static struct presenter presenter;
static struct render_target target;
static struct deck_profile deck_profile;

static int open_screen(void **state) {
	if (fixture_open(state) != 0 ||
		!render_target_init(&target, gpu, SCREEN_WIDTH, SCREEN_HEIGHT)) {
		return -1;
	}
	presenter_init(&presenter, gpu, SCREEN_WIDTH, SCREEN_HEIGHT);
	return gpu->failed;
}

static int close_screen(void **state) {
	deck_fixture_close();
	presenter_finish(&presenter);
	render_target_finish(&target, gpu);
	return fixture_close(state);
}

/*
 * Loads a preset, and fills `deck_profile` with its traffic. No pass runs, not even to seed the
 * preset, so that the driver need not finish compiling any.
 */
static struct deck *count(
	const char *preset, const char *const *settings, int width, int height, double power) {
	/* A Pi has neither of these. */
	gpu->caps.fast_shared = false;
	gpu->caps.idle_threads = 0;
	profiler_init(&deck_profile.profiler, gpu);
	profiler_start(&deck_profile.profiler, PROFILER_COUNT);
	struct deck *deck = deck_fixture_load(preset, settings, width, height, power);
	profiler_stop();
	profiler_finish(&deck_profile.profiler);
	deck_profile_init(&deck_profile, deck, &presenter, target.framebuffer);
	assert_true(deck_profile_count(&deck_profile));
	deck_profile_finish(&deck_profile);
	return deck;
}

static double bytes_per_run(const char *path) {
	for (int i = 0; i < deck_profile.profiler.pass_count; i++) {
		const struct profiler_pass *pass = &deck_profile.profiler.passes[i];
		if (strcmp(pass->declared->path, path) == 0) {
			return pass->bytes / pass->runs;
		}
	}
	fail_msg("%s did not run", path);
	return 0;
}

TEST(slime_moves_the_sum_of_its_buffers_and_textures) {
	/* At this speed, the agents are sorted on every eighth step. */
	count("dunes", (const char *[]){"agents=100000", "speed=1500", NULL}, 512, 288, 0);
	double cells = 512 * 288;
	double field = (gpu->caps.narrow_images ? 2 : 8) * cells;
	double agents = 8 * 100000;
	double deposits = 4 * cells;
	double canvas = 8 * cells;
	double small = 8 * 96 * 54;
	double palette = 8 * 256;
	/* The food is one texel. */
	double move = 2 * agents + 2 * deposits + field + 1;
	double update = 2 * deposits + 4 * field + 1;
	assert_exactly(bytes_per_run("sim/slime/move.comp"), move);
	assert_exactly(bytes_per_run("sim/slime/field.comp"), update);
	assert_exactly(bytes_per_run("sim/slime/shade.comp"), 4 * field + palette + canvas);
	assert_exactly(bytes_per_run("render/shrink.comp"), canvas + 2 * small);
	assert_exactly(bytes_per_run("render/meter.comp"), 256 * 64 * 64 + 2 * 16);
	assert_near(bytes_per_run("render/present.frag"), SCREEN_BYTES + canvas + small, 1e4);

	/*
	 * 4,608 tiles take three blocks of the prefix sum. The totals and the window centres are a
	 * vector each.
	 */
	double tiles = 4 * 3 * 2048;
	double sort = (deposits + tiles) + (2 * tiles + 16) + (2 * agents + 2 * tiles + 16);
	assert_near(deck_profile.step.bytes, move + update + sort / 8, 1);
	assert_near(deck_profile.step.dispatches, 2 + 3.0 / 8, 1e-9);
	assert_near(deck_profile.step.barriers, 2 + 3.0 / 8, 1e-9);
	/*
	 * Shading has one barrier and glow has two. Every 30th frame adds the meter and the health
	 * check.
	 */
	assert_near(deck_profile.draw.barriers, 3 + 2.0 / 30, 0.01);
	assert_near(
		deck_profile.frame.dispatches - deck_profile.step.dispatches - deck_profile.draw.dispatches,
		5, 1e-9);
	/*
	 * The last passes read a second canvas, a line of it for each of the limiter's samples (64 in
	 * each of 66 regions), its glow three times, and its small picture and cover.
	 */
	assert_near(deck_profile.fade.bytes - deck_profile.frame.bytes,
		deck_profile.step.bytes + deck_profile.draw.bytes + canvas + 64 * 66 * 64 + 5 * small, 1);
}

TEST(scattered_atomics_cost_their_cache_lines_unless_all_fits_the_cache) {
	static const char *const settings[] = {"agents=25600", "taggers=10", NULL};
	count("voronoi", settings, 640, 360, 0);
	double runners = 16 * 25600;
	/* The taggers take one group more. */
	double lines = 1.9 * (25600 + 256);
	/* The taggers, shortlists and noise come to a few kB. */
	assert_near(bytes_per_run("sim/tag/draw.comp"), runners + 2 * 64 * lines, 3e4);
	count("voronoi", settings, 160, 96, 0);
	assert_near(bytes_per_run("sim/tag/draw.comp"), runners + 2 * 8 * 160 * 96, 3e4);
}

/* A crossfade of two presets moves the mean of what each would with itself. */
TEST(every_preset_and_crossfade_fits_a_pi_4) {
	if (!gpu->caps.narrow_images) {
		skip();
	}
	struct show *all = show_load(&(struct show_request){.every_preset = true});
	assert_non_null(all);
	int over = 0;
	for (size_t i = 0; i < all->entry_count; i++) {
		const char *name = all->entries[i].preset->name;
		const struct deck *deck =
			count(name, (const char *[]){NULL}, SCREEN_WIDTH, SCREEN_HEIGHT, POWER_PI4);
		size_t held = deck->layers[0].sim->pool.bytes + deck->layers[0].canvas.pool.bytes;
		print_message("%-12s %4dx%-4d %6u agents %5.1f MB, %5.1f in a fade, %4.1f held; %4.1f "
					  "dispatches, %4.1f barriers\n",
			name, deck->layers[0].canvas.width, deck->layers[0].canvas.height,
			deck->layers[0].sim->agents, deck_profile.frame.bytes / MB,
			deck_profile.fade.bytes / MB, (double)held / MB, deck_profile.frame.dispatches,
			deck_profile.frame.barriers);
		over += deck_profile.frame.bytes >= 24 * MB || deck_profile.fade.bytes >= 40 * MB ||
			(double)held >= 16 * MB;
	}
	assert_in_range(all->entry_count, 40, 1000);
	show_destroy(all);
	assert_int_equal(over, 0);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(slime_moves_the_sum_of_its_buffers_and_textures),
		GPU_TEST(scattered_atomics_cost_their_cache_lines_unless_all_fits_the_cache),
		GPU_TEST(every_preset_and_crossfade_fits_a_pi_4),
	};
	return cmocka_run_group_tests(tests, open_screen, close_screen);
}
