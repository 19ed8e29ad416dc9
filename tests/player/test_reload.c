/* What a reload does to the picture of a live player. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fixture.h"
#include "player/load/probe.h"
#include "show/load.h"

#define BYTES (WIDTH * HEIGHT * 4)
#define SHOW(settings) "presets = { p = { from = mycelium; warmup = 0.3; " settings " }; };" PLAYS_P
#define DIM "agents = 2000; palette = [\"#000000\", \"#004000\"];"
#define BRIGHT "agents = 2000; palette = [\"#000000\", \"#00ff00\"];"

static struct show *show;

static struct show *load_own(const char *text) {
	write_file("own.cfg", text);
	struct show *own = show_load(&(struct show_request){.path = "own.cfg"});
	assert_non_null(own);
	return own;
}

static int tear_down(void **state) {
	int result = fixture_close(state);
	show_destroy(show);
	show = NULL;
	return result;
}

static void start(const char *text) {
	player_destroy(player);
	show_destroy(show);
	show = load_own(text);
	player = player_create(&(struct player_config){.show = show, .seed = 1, .live = true});
	assert_true(player_attach(player, gpu, WIDTH, HEIGHT) && player_warm_up(player));
}

static void reload(const char *text) {
	struct show *old = show;
	show = load_own(text);
	assert_true(player_switch(player, show, true));
	assert_false(sequencer_uses(player_sequencer(player), old));
	show_destroy(old);
}

static void freeze(void) {
	assert_true(control_apply(player_control(player),
		(struct command){COMMAND_FIRE, .target = target_of_action(ACTION_FREEZE)}));
	play(2);
}

static char *agents(void) {
	char *text = NULL;
	size_t size = 0;
	FILE *file = open_memstream(&text, &size);
	assert_true(player_dump(player, file));
	fclose(file);
	return text;
}

TEST(a_comment_leaves_a_frozen_picture_exactly_as_it_is) {
	static uint8_t before[BYTES], after[BYTES];
	start(SHOW(BRIGHT));
	play(10);
	freeze();
	assert_true(render_target_read(&target, before));
	reload(SHOW(BRIGHT) "# A comment");
	for (int i = 0; i < 5; i++) {
		play(20);
		assert_true(render_target_read(&target, after));
		assert_memory_equal(before, after, BYTES);
	}
}

/* Returns the level that it ends on. No frame makes more than a small part of the way. */
static double assert_glides_upwards(const char *text) {
	char *before = agents();
	double first = mean_level(), last = first, largest = 0;
	reload(text);
	for (int i = 0; i < 95; i++) {
		play(1);
		assert_true(mean_level() > last - 0.1);
		largest = fmax(largest, mean_level() - last);
		last = mean_level();
	}
	assert_true(last > 1.2 * first && largest < (last - first) / 15);
	char *after = agents();
	assert_string_equal(before, after);
	free(before);
	free(after);
	return last;
}

TEST(a_new_palette_or_value_glides_in_while_the_agents_live_on) {
	start(SHOW(DIM "brightness = 0.3;"));
	freeze();
	assert_glides_upwards(SHOW(BRIGHT "brightness = 0.3;"));
	double reached = assert_glides_upwards(SHOW(BRIGHT "brightness = 1;"));

	start(SHOW(BRIGHT "brightness = 1;"));
	freeze();
	assert_near(mean_level(), reached, 0.1 * reached);
}

TEST(a_new_count_is_taken_up_under_the_same_cue_and_knobs) {
	start(SHOW(BRIGHT));
	struct target_ref speed;
	assert_true(target_find("slime.speed", &speed));
	assert_true(
		control_apply(player_control(player), (struct command){COMMAND_SET, speed, .value = 77}));
	uint64_t serial = view().current.serial;
	reload(SHOW("agents = 1000;"));
	play(3);
	reload(SHOW("agents = 500;"));
	for (int i = 0; i < 300 && player_size(player).agents != 500; i++) {
		play(1);
		assert_true(mean_level() > 0);
	}
	assert_int_equal(player_size(player).agents, 500);
	assert_int_equal(view().current.serial, serial);
	struct target_state knob = control_target_state(player_control(player), &speed);
	assert_true(knob.has_value && knob.goal == 77);
}

/* Reloads a frozen show, and checks that no second deck is mixed in until the reload is done. */
static void reload_without_a_fade(const char *text) {
	reload(text);
	for (int i = 0; !player_is_up_to_date(player); i++) {
		assert_in_range(i, 0, 20);
		play(1);
	}
	play(1);
	assert_false(player_describe_frame(player).mixed);
}

TEST(a_new_count_keeps_the_pattern) {
	static uint8_t before[BYTES], after[BYTES];
	start(SHOW("agents = 20000;"));
	play(120);
	freeze();
	assert_true(render_target_read(&target, before));
	reload_without_a_fade(SHOW("agents = 30000;"));
	assert_int_equal(player_size(player).agents, 30000);
	assert_true(render_target_read(&target, after));
	double change = 0;
	for (int i = 1; i < BYTES; i += 4) {
		change += abs(after[i] - before[i]) / (double)(WIDTH * HEIGHT);
	}
	assert_near(change / mean_level(), 0, 0.1);
}

#define PLANT(settings) "presets = { p = { from = tree; warmup = 1; " settings " }; };" PLAYS_P

TEST(a_new_count_keeps_the_tree) {
	start(PLANT("agents = 2000;"));
	play(30);
	freeze();
	char *before = agents();
	for (int i = 0; i < 2; i++) {
		reload_without_a_fade(i ? PLANT("agents = 1000;") : PLANT("agents = 4000;"));
		assert_int_equal(player_size(player).agents, i ? 1000 : 4000);
		char *after = agents();
		assert_string_equal(before, after);
		free(after);
	}
	free(before);
}

TEST(another_fixed_value_fades_to_fresh_agents_even_with_a_new_count) {
	start(SHOW("agents = 2000;"));
	uint64_t serial = view().current.serial;
	reload(SHOW("agents = 2000; species = 2;"));
	reload(SHOW("agents = 500; species = 2;"));
	compile_show(show);
	int mixed = 0;
	for (int i = 0; i < 300 && player_size(player).agents == 2000; i++) {
		play(1);
		mixed += player_describe_frame(player).mixed;
		assert_true(mean_level() > 0);
	}
	assert_near(mixed, RELOAD_SECONDS * 60, 2);
	assert_int_equal(player_size(player).agents, 500);
	assert_int_equal(view().current.serial, serial);
}

#define PAIR(second) \
	"presets = { p = { from = mycelium; warmup = 0.05; agents = 500; }; q = { from = p; " second \
	" }; }; playback = { duration = 600; fade = 0.5; transition = morph; }; playlist = ( p, q );"

TEST(a_morph_under_way_is_finished_before_the_new_count_is_taken_up) {
	start(PAIR(""));
	sequencer_next(player_sequencer(player));
	play(10);
	assert_true(view().fading);
	reload(PAIR("agents = 300;"));
	for (int i = 0; view().fading; i++) {
		assert_in_range(i, 0, 25);
		assert_int_equal(player_size(player).agents, 500);
		play(1);
	}
	assert_string_equal(player_preset(player)->name, "q");
	play(110);
	assert_int_equal(player_size(player).agents, 300);
}

#define BEFORE(next) \
	"presets = { p = { from = mycelium; warmup = 0.05; agents = 500; }; " next \
	" = { from = p; }; };" \
	"playlist = ( p, " next " );"

/* The pause makes the player time its decks, and the show of the prepared one is gone by then. */
TEST(a_prepared_preset_that_is_removed_during_a_pause_is_not_looked_at_again) {
	start(BEFORE("q"));
	play(20);
	struct show *old = show;
	show = load_own(BEFORE("r"));
	assert_true(player_switch(player, show, true));
	assert_false(sequencer_uses(player_sequencer(player), old));
	memset(old->entries, 0, old->entry_count * sizeof(*old->entries));
	usleep(2 * PROBE_STEP_LIMIT / NS_PER_US);
	play(20);
	show_destroy(old);
	assert_string_equal(view().incoming.entry->preset->name, "r");
}

#define RELOAD_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_open, tear_down)

int main(void) {
	const struct CMUnitTest tests[] = {
		RELOAD_TEST(a_comment_leaves_a_frozen_picture_exactly_as_it_is),
		RELOAD_TEST(a_new_palette_or_value_glides_in_while_the_agents_live_on),
		RELOAD_TEST(a_new_count_is_taken_up_under_the_same_cue_and_knobs),
		RELOAD_TEST(a_new_count_keeps_the_pattern),
		RELOAD_TEST(a_new_count_keeps_the_tree),
		RELOAD_TEST(another_fixed_value_fades_to_fresh_agents_even_with_a_new_count),
		RELOAD_TEST(a_morph_under_way_is_finished_before_the_new_count_is_taken_up),
		RELOAD_TEST(a_prepared_preset_that_is_removed_during_a_pause_is_not_looked_at_again),
	};
	return RUN_TESTS(tests);
}
