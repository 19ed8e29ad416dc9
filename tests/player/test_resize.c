/* A live player that follows its governor. The frame times that the governor hears are made up. */
#include "unit.h"

#include <stdlib.h>

#include "fixture.h"
#include "gpu/quality.h"

/* Few frames to a second keep the test short. */
#define LONG_FRAME (NS_PER_SECOND / 10)
#define PRESETS \
	"presets = { web = { from = mycelium; warmup = 0.5; }; other = { from = web; };" \
	"  fixed = { from = web; agents = 5000; }; };"

static const struct governor_display display = {.period = LONG_FRAME, .pixels = WIDTH * HEIGHT};
static struct governor governor;
static double busy; /* the share of a frame that a preset takes at the first one's power */
static double first_power;
static double largest_change; /* in the mean level, from one frame to the next */
static double level;

/* Returns whether it showed two decks. */
static bool play_frame(void) {
	assert_true(player_advance(player, LONG_FRAME, 0));
	player_present(player, target.framebuffer);
	double before = level;
	level = mean_level();
	largest_change = fmax(largest_change, fabs(level - before));

	struct governor_frame frame = player_describe_frame(player);
	frame.work = (int64_t)(busy * LONG_FRAME * player_size(player).power / first_power);
	frame.elapsed = LONG_FRAME;
	frame.display = display;
	frame.pixels = WIDTH * HEIGHT;
	governor_begin_frame(&governor, &frame);
	governor_observe(&governor, &frame);
	player_prepare(player, LONG_FRAME);
	return frame.mixed;
}

/* Returns how many of its frames showed two decks. */
static int play_for(double seconds) {
	int mixed = 0;
	for (int64_t time = 0; time < seconds_to_ns(seconds); time += LONG_FRAME) {
		mixed += play_frame();
	}
	return mixed;
}

static void start(const char *text) {
	governor_init(&governor);
	governor_set_gpu(&governor, "test", POWER_PI4, display);
	for (int i = 0; systems[i]; i++) {
		struct governed trial = {.system = i, .power = POWER_PI4, .drawing = DRAWING_COMPUTE};
		governor_calibrate(&governor, &trial, 0.5 * LONG_FRAME, 0);
	}
	player = player_create(&(struct player_config){
		.show = load(text), .seed = 1, .live = true, .governor = &governor});
	assert_true(player_attach(player, gpu, WIDTH, HEIGHT));
	assert_true(player_warm_up(player));
	first_power = player_size(player).power;
	busy = 0.3;
	assert_int_equal(play_for(6), 0);
	largest_change = 0;
}

static void play_until_resized(void) {
	busy = 0.9;
	for (int i = 0; player_size(player).power == first_power; i++) {
		assert_in_range(i, 0, 100);
		assert_false(play_frame());
	}
}

TEST(a_preset_that_has_become_too_slow_gets_fewer_agents_with_no_fade) {
	start(PRESETS "playlist = ( web );");
	uint64_t serial = view().current.serial;
	uint32_t agents = player_size(player).agents;
	play_until_resized();
	assert_int_equal(play_for(15), 0);
	assert_near((double)player_size(player).agents / agents, 0.45, 0.12);
	assert_int_equal(view().current.serial, serial);
	assert_true(level > 20);
	assert_near(largest_change / level, 0, 0.1);
}

TEST(a_shrunken_plant_is_described_at_the_size_that_it_sprouted_with) {
	start("presets = { p = { from = tree; warmup = 0.5; }; };" PLAYS_P);
	assert_false(player_describe_frame(player).resizing);
	play_until_resized();
	double power = player_size(player).power;
	/* The frames are no quicker for the resize. */
	busy *= first_power / power;
	assert_int_equal(play_for(6), 0);
	struct governor_frame frame = player_describe_frame(player);
	assert_true(frame.resizing);
	assert_exactly(frame.preset.power, first_power);
	assert_exactly(player_size(player).power, power);
}

TEST(a_resize_leaves_the_prepared_preset_to_come_next) {
	start(PRESETS "playback = { duration = 30; fade = 1; }; playlist = ( web, fixed );");
	play_until_resized();
	sequencer_next(player_sequencer(player));
	assert_true(play_frame());
}

TEST(a_command_just_after_a_resize_takes_effect) {
	start(PRESETS "playback = { duration = 600; fade = 1; }; playlist = ( web, other );");
	play_until_resized();
	sequencer_next(player_sequencer(player));
	play_for(4);
	assert_string_equal(view().current.entry->preset->name, "other");
	assert_true(level > 20);
}

TEST(a_pause_just_after_a_resize_leaves_the_show_sound) {
	start(PRESETS "playback = { duration = 60; fade = 10; }; playlist = ( web, other );");
	play_until_resized();
	player_idle(player, view().remaining + NS_PER_SECOND);
	assert_int_equal(play_for(1), 10);
	play_for(9);
	assert_string_equal(view().current.entry->preset->name, "other");
	assert_true(level > 20);
}

TEST(a_preset_with_a_number_of_agents_keeps_it) {
	start(PRESETS "playlist = ( fixed );");
	busy = 0.9;
	assert_int_equal(play_for(10), 0);
	assert_int_equal(player_size(player).agents, 5000);
}

TEST(a_prepared_preset_is_loaded_again_if_its_size_has_become_wrong) {
	start(PRESETS "playback = { duration = 25; fade = 1; }; playlist = ( fixed, other );");
	governor.memory.slowness = 1000;
	play_for(20);
	assert_string_equal(view().current.entry->preset->name, "other");
	assert_exactly(player_size(player).power, POWER_MIN);
}

#define RESIZE_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_open, fixture_close)

int main(void) {
	const struct CMUnitTest tests[] = {
		RESIZE_TEST(a_preset_that_has_become_too_slow_gets_fewer_agents_with_no_fade),
		RESIZE_TEST(a_shrunken_plant_is_described_at_the_size_that_it_sprouted_with),
		RESIZE_TEST(a_resize_leaves_the_prepared_preset_to_come_next),
		RESIZE_TEST(a_command_just_after_a_resize_takes_effect),
		RESIZE_TEST(a_pause_just_after_a_resize_leaves_the_show_sound),
		RESIZE_TEST(a_preset_with_a_number_of_agents_keeps_it),
		RESIZE_TEST(a_prepared_preset_is_loaded_again_if_its_size_has_become_wrong),
	};
	return RUN_TESTS(tests);
}
