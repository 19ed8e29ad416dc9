/* A live player that follows its governor. The frame times that the governor hears are made up. */
#include "unit.h"

#include <stdlib.h>

#include "booth.h"
#include "gpu/quality.h"

/* Few frames to a second keep the test short. */
#define FRAME (NS_PER_SECOND / 10)
#define PRESETS \
	"presets = { web = { from = mycelium; warmup = 0.5; }; other = { from = web; };" \
	"  fixed = { from = web; agents = 5000; }; };"

static struct governor governor;
static double busy; /* the share of a frame that a preset takes at the first one's power */
static double first_power;
static double largest_change; /* in the mean level, from one frame to the next */
static double level;

/* Returns whether it showed two decks. */
static bool play_frame(void) {
	assert_true(player_advance(player, FRAME, 0));
	player_present(player, target.framebuffer);
	double before = level;
	level = mean_level();
	largest_change = fmax(largest_change, fabs(level - before));

	struct governor_frame frame = player_describe_frame(player);
	frame.work = (int64_t)(busy * FRAME * player_load(player).power / first_power);
	frame.elapsed = frame.period = FRAME;
	frame.pixels = WIDTH * HEIGHT;
	governor_observe(&governor, &frame);
	player_prepare(player, FRAME);
	return frame.mixed;
}

/* Returns how many of its frames showed two decks. */
static int play(double seconds) {
	int mixed = 0;
	for (int64_t time = 0; time < seconds_to_ns(seconds); time += FRAME) {
		mixed += play_frame();
	}
	return mixed;
}

static void start(const char *text) {
	governor_init(&governor);
	governor_meet(&governor, "test", POWER_PI4, FRAME, WIDTH * HEIGHT);
	governor_calibrate(&governor, 0, POWER_PI4, 0.5 * FRAME);
	player = player_create(&(struct player_config){
		.show = load(text), .seed = 1, .live = true, .governor = &governor});
	assert_true(player_attach(player, gpu, WIDTH, HEIGHT));
	assert_true(player_warm_up(player));
	first_power = player_load(player).power;
	busy = 0.3;
	assert_int_equal(play(6), 0);
	largest_change = 0;
}

static void play_into_a_resize(void) {
	busy = 0.9;
	for (int i = 0; !play_frame(); i++) {
		assert_in_range(i, 0, 100);
	}
	assert_false(view().fading);
}

TEST(a_preset_that_has_become_too_slow_crossfades_to_a_smaller_copy) {
	start(PRESETS "playlist = ( web );");
	uint64_t serial = view().current.serial;
	uint32_t agents = player_load(player).agents;
	play_into_a_resize();
	assert_int_equal(player_load(player).agents, agents);
	assert_in_range(play(15), 35, 45);
	assert_near((double)player_load(player).agents / agents, 0.45, 0.12);
	assert_int_equal(view().current.serial, serial);
	assert_true(level > 20);
	assert_near(largest_change / level, 0, 0.1);
}

TEST(a_command_hurries_a_resize_and_then_takes_effect) {
	start(PRESETS "playback = { duration = 600; fade = 1; }; playlist = ( web, other );");
	play_into_a_resize();
	sequencer_next(player_sequencer(player));
	play(4);
	assert_string_equal(view().current.entry->preset->name, "other");
	assert_true(level > 20);
}

TEST(a_resize_that_nobody_sees_the_end_of_leaves_the_show_sound) {
	start(PRESETS "playback = { duration = 60; fade = 10; }; playlist = ( web, other );");
	play_into_a_resize();
	player_idle(player, view().remaining + NS_PER_SECOND);
	assert_int_equal(play(1), 10);
	play(9);
	assert_string_equal(view().current.entry->preset->name, "other");
	assert_true(level > 20);
}

TEST(a_preset_with_a_number_of_agents_keeps_it) {
	start(PRESETS "playlist = ( fixed );");
	busy = 0.9;
	assert_int_equal(play(10), 0);
	assert_int_equal(player_load(player).agents, 5000);
}

TEST(a_prepared_preset_is_loaded_again_if_its_size_has_become_wrong) {
	start(PRESETS "playback = { duration = 25; fade = 1; }; playlist = ( fixed, other );");
	governor.memory.slowness = 1000;
	play(20);
	assert_string_equal(view().current.entry->preset->name, "other");
	assert_exactly(player_load(player).power, POWER_MIN);
}

#define RESIZE_TEST(name) cmocka_unit_test_setup_teardown(name, booth_open, booth_close)

int main(void) {
	const struct CMUnitTest tests[] = {
		RESIZE_TEST(a_preset_that_has_become_too_slow_crossfades_to_a_smaller_copy),
		RESIZE_TEST(a_command_hurries_a_resize_and_then_takes_effect),
		RESIZE_TEST(a_resize_that_nobody_sees_the_end_of_leaves_the_show_sound),
		RESIZE_TEST(a_preset_with_a_number_of_agents_keeps_it),
		RESIZE_TEST(a_prepared_preset_is_loaded_again_if_its_size_has_become_wrong),
	};
	return RUN_TESTS(tests);
}
