#include "unit.h"

#include <string.h>

#include "schedule/order.h"
#include "schedule/sequencer.h"
#include "show/load.h"

#define FRAME (10 * NS_PER_MS)
#define YEAR (NS_PER_SECOND * 86400 * 365)

#define SHOW(playback, playlist) \
	"presets = { a = { system = slime }; b = { system = slime }; c = { system = slime };" \
	"            d = { system = slime }; e = { system = slime }; };" \
	"playback = { " playback " }; playlist = ( " playlist " );"
#define IN_ORDER SHOW("duration = 10; fade = 4;", "a, b, c, d, e")
#define SHUFFLED(playlist) SHOW("order = shuffle; duration = 10; fade = 4;", playlist)

static struct sequencer *sequencer;

static void start_seeded(const char *text, uint64_t seed) {
	sequencer_destroy(sequencer);
	sequencer = sequencer_create(load(text), seed);
}

static void start(const char *text) {
	start_seeded(text, 1);
}

static struct sequencer_view view(void) {
	return sequencer_view(sequencer);
}

static char current(void) {
	return view().current.entry->preset->name[0];
}

static char incoming(void) {
	return view().incoming.entry->preset->name[0];
}

static void step(int64_t elapsed) {
	sequencer_advance(sequencer, elapsed, view().incoming.serial);
}

static void play(double seconds) {
	for (int64_t time = 0; time < seconds_to_ns(seconds); time += FRAME) {
		step(FRAME);
	}
}

/* Plays on until the next cue has the screen to itself. */
static char play_to_next(void) {
	uint64_t serial = view().current.serial;
	for (int i = 0; i < 100 && view().current.serial == serial; i++) {
		step(NS_PER_SECOND);
	}
	assert_int_not_equal(view().current.serial, serial);
	return current();
}

TEST(a_duration_includes_the_fade_out) {
	start(SHOW("duration = 10; fade = 4;", "a, { preset = b; duration = 3; fade = 0; }"));
	play(5.99);
	assert_false(view().fading);
	play(1.01);
	assert_true(view().fading && current() == 'a' && incoming() == 'b');
	assert_near(view().progress, 0.25, 1e-12);
	play(3);
	assert_true(!view().fading && current() == 'b' && incoming() == 'a');
	play(2.99);
	assert_true(!view().fading && current() == 'b');
	play(0.01);
	assert_true(!view().fading && current() == 'a');
}

TEST(a_year_of_uneven_frames_loses_no_time) {
	/* One round is 1000.5 s. It has a cut, and a fade that fills its entry. */
	start(SHOW("",
		"{ preset = a; duration = 600.1; fade = 77.7; }, { preset = b; duration = 100; fade = 0; },"
		"{ preset = c; duration = 300.4; fade = 300.4; }"));
	int64_t round = seconds_to_ns(1000.5);
	int64_t end = YEAR / round * round + seconds_to_ns(700.1 + 300.4 / 4);
	for (int64_t time = 0, frame = 0; time < end; frame++) {
		int64_t elapsed = (int64_t)(random_bits(7, (uint64_t)frame) % (20 * NS_PER_SECOND));
		elapsed = elapsed < end - time ? elapsed : end - time;
		step(elapsed);
		time += elapsed;
	}
	assert_int_equal(view().current.serial, 3 * (YEAR / round) + 3);
	assert_near(view().progress, 0.25, 1e-12);
}

TEST(a_fade_waits_for_its_cue_and_then_starts_from_the_beginning) {
	start(IN_ORDER);
	for (int i = 0; i < 3000; i++) {
		sequencer_advance(sequencer, FRAME, view().current.serial);
		assert_int_equal(view().waiting, i >= 599);
	}
	assert_false(view().fading);
	step(FRAME);
	assert_true(view().fading && !view().waiting);
	assert_near(view().progress, 0, 0.01);
}

TEST(a_cue_that_is_prepared_on_demand_loses_no_time) {
	start(IN_ORDER);
	sequencer_advance(sequencer, 7 * NS_PER_SECOND, 0);
	step(0);
	assert_near(view().progress, 0.25, 1e-12);
}

TEST(the_view_says_how_long_it_is_until_the_next_fade) {
	start(IN_ORDER);
	play(2);
	assert_int_equal(view().remaining, 4 * NS_PER_SECOND);
	sequencer_toggle_hold(sequencer);
	assert_int_equal(view().remaining, INT64_MAX);
	sequencer_toggle_hold(sequencer);
	sequencer_set_paused(sequencer, true);
	assert_int_equal(view().remaining, INT64_MAX);
	sequencer_next(sequencer);
	assert_true(view().waiting && view().remaining == 0);
	sequencer_set_paused(sequencer, false);
	play(1);
	assert_true(view().fading && view().remaining == 0);
	start(IN_ORDER);
	sequencer_set_fader(sequencer, 0.3);
	assert_int_equal(view().remaining, 0);
	start(SHOW("", "a"));
	assert_int_equal(view().remaining, INT64_MAX);
}

TEST(one_entry_plays_without_end_until_next_restarts_it) {
	start(SHOW("duration = 1; fade = 1;", "a"));
	struct cue first = view().current;
	step(YEAR);
	assert_false(view().fading || view().waiting);
	sequencer_next(sequencer);
	play(0.51);
	assert_near(view().progress, 0.5, 1e-9);
	play(5);
	assert_true(view().current.serial != first.serial && view().current.seed != first.seed);
	assert_false(view().fading);
}

TEST(next_keeps_the_prepared_cue_and_previous_wraps_round) {
	start(IN_ORDER);
	uint64_t prepared = view().incoming.serial;
	sequencer_next(sequencer);
	assert_true(view().waiting);
	assert_int_equal(view().incoming.serial, prepared);
	play(4.1);
	assert_int_equal(current(), 'b');
	for (const char *expected = "aed"; *expected; expected++) {
		sequencer_previous(sequencer);
		assert_int_equal(play_to_next(), *expected);
	}
	assert_int_equal(play_to_next(), 'e');
}

TEST(commands_add_up) {
	start(IN_ORDER);
	sequencer_next(sequencer);
	sequencer_previous(sequencer);
	assert_false(view().waiting);
	for (int i = 0; i < 3; i++) {
		sequencer_next(sequencer);
	}
	assert_int_equal(play_to_next(), 'd');
}

TEST(a_command_in_mid_fade_hurries_it_with_no_jump) {
	start(IN_ORDER);
	play(7);
	struct sequencer_view before = view();
	sequencer_next(sequencer);
	assert_exactly(view().progress, before.progress);

	double progress = before.progress, speed = 1.0 / 4000;
	int milliseconds = 0;
	for (step(NS_PER_MS); current() == 'a'; step(NS_PER_MS)) {
		assert_int_equal(view().incoming.serial, before.incoming.serial);
		assert_near(view().progress - progress, speed, 2e-5);
		speed = view().progress - progress;
		progress = view().progress;
		if (++milliseconds == 100) {
			sequencer_next(sequencer);
		}
	}
	assert_in_range(milliseconds, 300, 500);
	assert_near(progress, 1, 0.01);
	assert_true(current() == 'b' && incoming() == 'd');
	step(FRAME);
	assert_true(view().fading && view().progress == 0);
}

TEST(previous_in_mid_fade_returns_to_the_outgoing_preset) {
	start(IN_ORDER);
	play(8);
	sequencer_previous(sequencer);
	assert_int_equal(play_to_next(), 'b');
	assert_int_equal(play_to_next(), 'a');
}

TEST(hold_stops_the_clock_but_not_fades_or_commands) {
	start(IN_ORDER);
	play(5);
	sequencer_toggle_hold(sequencer);
	play(60);
	assert_true(view().held && !view().fading && current() == 'a');
	sequencer_toggle_hold(sequencer);
	play(2);
	assert_near(view().progress, 0.25, 1e-12);
	sequencer_toggle_hold(sequencer);
	play(60);
	assert_true(!view().fading && current() == 'b');
	sequencer_next(sequencer);
	play(60);
	assert_true(view().held && current() == 'c');
}

TEST(cues_that_cannot_be_played_are_skipped) {
	start(IN_ORDER);
	sequencer_skip_current(sequencer);
	assert_true(current() == 'b' && incoming() == 'c');
	sequencer_skip_incoming(sequencer);
	sequencer_next(sequencer);
	assert_int_equal(play_to_next(), 'd');
	sequencer_previous(sequencer);
	sequencer_skip_incoming(sequencer);
	assert_int_equal(play_to_next(), 'b');
}

TEST(a_shuffle_plays_every_entry_each_round_and_never_one_twice_running) {
	start(SHUFFLED("a, b, c, d, e"));
	int firsts[5] = {0};
	char last = 0;
	for (int round = 0; round < 500; round++) {
		unsigned seen = 0;
		firsts[current() - 'a']++;
		for (int i = 0; i < 5; i++, play_to_next()) {
			assert_int_not_equal(current(), last);
			last = current();
			seen |= 1u << (last - 'a');
		}
		assert_int_equal(seen, 0x1f);
	}
	for (int i = 0; i < 5; i++) {
		assert_in_range(firsts[i], 60, 140);
	}
}

TEST(a_preset_that_is_listed_twice_does_not_follow_itself) {
	start(SHUFFLED("a, a, a, b, c"));
	for (int i = 0; i < 500; i++) {
		char last = current();
		assert_int_not_equal(play_to_next(), last);
	}
	start(SHUFFLED("a, a"));
	for (int i = 0; i < 20; i++, play_to_next()) {
		assert_ptr_not_equal(view().current.entry, view().incoming.entry);
	}
}

static void record(uint64_t seed, char *names, size_t count) {
	start_seeded(SHUFFLED("a, b, c, d, e"), seed);
	names[0] = current();
	for (size_t i = 1; i < count; i++) {
		names[i] = play_to_next();
	}
}

TEST(a_shuffle_follows_from_its_seed) {
	char first[20], again[20], other[20];
	record(1, first, sizeof(first));
	record(1, again, sizeof(again));
	record(2, other, sizeof(other));
	assert_memory_equal(first, again, sizeof(first));
	assert_memory_not_equal(first, other, sizeof(first));
}

TEST(previous_retraces_a_shuffle_as_far_as_it_is_remembered) {
	char names[ORDER_HISTORY + 50];
	record(1, names, sizeof(names));
	/* The history also holds the cue that was to come next. */
	size_t oldest = sizeof(names) + 1 - ORDER_HISTORY;
	for (size_t i = sizeof(names) - 1; i-- > oldest;) {
		sequencer_previous(sequencer);
		assert_int_equal(play_to_next(), names[i]);
	}
	sequencer_previous(sequencer);
	assert_int_equal(play_to_next(), names[oldest]);
	assert_int_equal(play_to_next(), names[oldest + 1]);
}

TEST(no_run_of_commands_makes_the_picture_jump) {
	start(SHUFFLED("a, b, c"));
	int changes = 0;
	for (uint64_t i = 0; i < 200000; i++) {
		void (*const commands[])(struct sequencer *) = {
			sequencer_next, sequencer_previous, sequencer_toggle_hold, sequencer_skip_incoming};
		struct sequencer_view before = view();
		uint64_t dice = random_bits(3, i) % 200;
		if (dice < COUNT_OF(commands)) {
			commands[dice](sequencer);
		}
		sequencer_advance(sequencer, FRAME, random_bits(4, i) % 8 ? 0 : view().incoming.serial);

		struct sequencer_view after = view();
		if (after.current.serial != before.current.serial) {
			assert_int_equal(after.current.serial, before.incoming.serial);
			assert_near(before.progress, 1, 0.06);
			changes++;
		} else {
			assert_near(after.progress - before.progress, 0.03, 0.03);
			assert_true(!before.fading || after.incoming.serial == before.incoming.serial);
		}
	}
	assert_true(changes > 500);
}

TEST(goto_leads_to_a_preset_in_any_order_and_the_show_goes_on) {
	start(IN_ORDER);
	assert_false(sequencer_goto(sequencer, "z"));
	assert_true(sequencer_goto(sequencer, "d"));
	assert_int_equal(play_to_next(), 'd');
	assert_int_equal(play_to_next(), 'e');

	start(SHUFFLED("a, b, c, d, e"));
	for (int i = 0; i < 2 * ORDER_HISTORY; i++) {
		char name[] = {(char)('a' + random_bits(2, (uint64_t)i) % 5), '\0'};
		assert_true(sequencer_goto(sequencer, name));
		assert_int_equal(play_to_next(), name[0]);
	}
}

TEST(time_that_nobody_sees_leads_where_playing_would) {
	start(IN_ORDER);
	sequencer_advance_unseen(sequencer, (50 * 1000 + 28) * NS_PER_SECOND);
	assert_int_equal(current(), 'c');
	assert_near(view().progress, 0.5, 1e-9);
}

static struct show *load_own(const char *text) {
	write_file("own.cfg", text);
	return show_load(&(struct show_request){.path = "own.cfg"});
}

TEST(a_revision_without_the_preset_fades_briefly_to_its_top_and_frees_the_old_show) {
	struct show *old = load_own(SHOW("duration = 100; fade = 40; transition = morph;", "a, b, c"));
	struct show *new = load_own(SHOW("duration = 10; fade = 4;", "e, d, a"));
	sequencer_destroy(sequencer);
	sequencer = sequencer_create(old, 1);
	play(70);
	assert_true(sequencer_switch(sequencer, new, true));
	/* Commands that cancel out must not cancel the switch. */
	sequencer_previous(sequencer);
	sequencer_next(sequencer);
	play(1);
	assert_true(view().fading && sequencer_uses(sequencer, old));
	assert_int_equal(view().transition, TRANSITION_CROSSFADE);
	play(1);
	assert_false(sequencer_uses(sequencer, old));
	show_destroy(old);
	assert_int_equal(current(), 'e');
	assert_int_equal(play_to_next(), 'd');
	show_destroy(new);
}

TEST(another_programme_starts_from_its_top_by_the_usual_fade) {
	struct show *other = load_own(SHOW("duration = 10; fade = 1;", "e, a"));
	start(IN_ORDER);
	assert_true(sequencer_switch(sequencer, other, false));
	play(2 + ns_to_seconds(FRAME));
	assert_int_equal(incoming(), 'e');
	assert_near(view().progress, 0.5, 1e-9);
	show_destroy(other);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_duration_includes_the_fade_out),
		cmocka_unit_test(a_year_of_uneven_frames_loses_no_time),
		cmocka_unit_test(a_fade_waits_for_its_cue_and_then_starts_from_the_beginning),
		cmocka_unit_test(a_cue_that_is_prepared_on_demand_loses_no_time),
		cmocka_unit_test(the_view_says_how_long_it_is_until_the_next_fade),
		cmocka_unit_test(one_entry_plays_without_end_until_next_restarts_it),
		cmocka_unit_test(next_keeps_the_prepared_cue_and_previous_wraps_round),
		cmocka_unit_test(commands_add_up),
		cmocka_unit_test(a_command_in_mid_fade_hurries_it_with_no_jump),
		cmocka_unit_test(previous_in_mid_fade_returns_to_the_outgoing_preset),
		cmocka_unit_test(hold_stops_the_clock_but_not_fades_or_commands),
		cmocka_unit_test(cues_that_cannot_be_played_are_skipped),
		cmocka_unit_test(a_shuffle_plays_every_entry_each_round_and_never_one_twice_running),
		cmocka_unit_test(a_preset_that_is_listed_twice_does_not_follow_itself),
		cmocka_unit_test(a_shuffle_follows_from_its_seed),
		cmocka_unit_test(previous_retraces_a_shuffle_as_far_as_it_is_remembered),
		cmocka_unit_test(no_run_of_commands_makes_the_picture_jump),
		cmocka_unit_test(goto_leads_to_a_preset_in_any_order_and_the_show_goes_on),
		cmocka_unit_test(time_that_nobody_sees_leads_where_playing_would),
		cmocka_unit_test(
			a_revision_without_the_preset_fades_briefly_to_its_top_and_frees_the_old_show),
		cmocka_unit_test(another_programme_starts_from_its_top_by_the_usual_fade),
	};
	int failures = RUN_TESTS(tests);
	sequencer_destroy(sequencer);
	return failures;
}
