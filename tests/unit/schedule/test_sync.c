/* Two players that share only the time: `steady` is left alone, and things happen to `other`. */
#include "unit.h"

#include "control/commands.h"
#include "show/load.h"

#define FRAME (20 * NS_PER_MS)
#define YEAR (NS_PER_SECOND * 86400 * 365)
/* In 2030, at the top of a round of IN_ORDER. */
#define TOP (INT64_C(1893456000) * NS_PER_SECOND)

#define SHOW(playback, playlist) \
	"presets = { a = { system = slime; drift_time = 7; drift = { sensor_angle = [10, 80]; }; };" \
	"  b = { from = a }; c = { from = a }; d = { from = a }; e = { from = a }; };" \
	"playback = { sync = clock; " playback " }; playlist = ( " playlist " );"
#define IN_ORDER SHOW("duration = 60; fade = 8;", "a, b, c, d, e")
#define SHUFFLED \
	SHOW("order = shuffle; duration = 30; fade = 4;", \
		"a, { preset = b; duration = 11.3; fade = 1; }, c, d, { preset = e; duration = 47; }")
#define MODULATED(settings) \
	IN_ORDER "tempo = { bpm = 97; }; modulators = ( { name = m; target = \"macro.energy\";" \
			 "range = [0, 1]; " settings " } );"

struct machine {
	struct sequencer *sequencer;
	struct control *control;
	struct sync sync;
	int64_t offset; /* of its clock */
	int64_t load_time, loaded;
	uint64_t loading;
	char bad; /* the preset that it cannot load */
	int fades;
};

static struct machine steady, other;
static const struct show *show;
static int64_t now;

static struct sequencer_view view(const struct machine *machine) {
	return sequencer_view(machine->sequencer);
}

static char current(const struct machine *machine) {
	return view(machine).current.entry->preset->name[0];
}

static void halt(struct machine *machine) {
	control_destroy(machine->control);
	sequencer_destroy(machine->sequencer);
}

static struct sync_view follow(struct machine *machine, int64_t elapsed) {
	control_advance(machine->control, elapsed);
	sync_follow(&machine->sync, machine->sequencer, now + machine->offset, elapsed);
	struct sync_view sync = sync_view(&machine->sync, machine->sequencer);
	control_keep_time(machine->control, &sync, elapsed);
	return sync;
}

static void boot(struct machine *machine, int64_t offset) {
	halt(machine);
	*machine = (struct machine){.sequencer = sequencer_create(show, 1), .offset = offset};
	sync_start(&machine->sync, machine->sequencer, now + offset);
	machine->control = control_create(show, machine->sequencer);
	follow(machine, 0);
}

static void start(const char *text) {
	show = load(text);
	now = TOP;
	boot(&steady, 0);
	boot(&other, 0);
}

static double share(struct sequencer_view view, uint64_t serial) {
	return view.current.serial == serial ? 1 - view.progress
		: view.incoming.serial == serial ? view.progress
										 : 0;
}

/* Every frame of every test checks that the picture does not jump. */
static void step(struct machine *machine) {
	struct sequencer_view before = view(machine);
	follow(machine, FRAME);
	if (!view(machine).fading && view(machine).incoming.entry->preset->name[0] == machine->bad) {
		sequencer_skip_incoming(machine->sequencer);
	}
	uint64_t serial = view(machine).incoming.serial;
	machine->loaded = serial == machine->loading ? machine->loaded + FRAME : 0;
	machine->loading = serial;
	bool ready = machine->loaded >= machine->load_time &&
		view(machine).incoming.entry->preset->name[0] != machine->bad;
	sequencer_advance(machine->sequencer, FRAME, ready ? serial : 0);
	struct sequencer_view after = view(machine);
	assert_near(share(after, before.current.serial), 1 - before.progress, 0.3);
	assert_near(share(after, before.incoming.serial), before.progress, 0.3);
	machine->fades += after.fading && !before.fading;
}

static void frame(void) {
	now += FRAME;
	step(&steady);
	step(&other);
}

static void play(double seconds) {
	for (int64_t time = 0; time < seconds_to_ns(seconds); time += FRAME) {
		frame();
	}
}

static void play_until(double seconds) {
	play(seconds - ns_to_seconds(now - TOP));
}

static double angle(const struct machine *machine) {
	struct cue cue = view(machine).current;
	double values[PARAM_MAX];
	/* Each has simulated it for another length of time. */
	control_layer_values(machine->control, &cue, 0, machine == &other ? 0 : YEAR, values);
	return values[index_of(cue.entry->preset, "sensor_angle")];
}

static double energy(const struct machine *machine) {
	return control_masters(machine->control)->macros[MACRO_ENERGY];
}

static bool in_step(const struct machine *machine) {
	return sync_view(&machine->sync, machine->sequencer).in_step;
}

static void assert_together(double seconds) {
	for (int64_t time = 0; time < seconds_to_ns(seconds); time += FRAME) {
		frame();
		assert_int_equal(current(&other), current(&steady));
		assert_int_equal(view(&other).current.seed, view(&steady).current.seed);
		assert_near(view(&other).progress, view(&steady).progress, 1e-6);
		assert_near(energy(&other), energy(&steady), 1e-4);
		assert_true(in_step(&other) && in_step(&steady));
	}
}

TEST(fades_fall_where_the_timeline_has_them) {
	start(IN_ORDER);
	play(50);
	assert_int_equal(view(&steady).remaining, 2 * NS_PER_SECOND);
	assert_int_equal(sync_view(&steady.sync, steady.sequencer).remaining, 2 * NS_PER_SECOND);
	play_until(3 * 60 + 54);
	assert_int_equal(current(&steady), 'd');
	assert_near(view(&steady).progress, 0.25, 1e-9);
}

TEST(a_player_that_boots_at_any_moment_joins_with_the_same_seeds_and_drift) {
	start(SHUFFLED);
	int in_mid_fade = 0;
	for (int i = 0; i < 40; i++) {
		play(3.3);
		boot(&other, 0);
		in_mid_fade += view(&steady).fading;
		while (view(&steady).fading) {
			frame();
		}
		assert_together(20);
		assert_near(angle(&other), angle(&steady), 1e-6);
	}
	assert_true(in_mid_fade > 2);
}

TEST(a_year_unseen_with_a_clock_that_gains_loses_no_place) {
	start(SHOW("order = shuffle; duration = 30000; fade = 400;", "a, b, c, d, e"));
	for (int64_t time = 0; time < YEAR; time += 300 * NS_PER_SECOND) {
		now += 300 * NS_PER_SECOND + 30 * NS_PER_MS;
		sync_follow(&other.sync, other.sequencer, now, 300 * NS_PER_SECOND);
		sequencer_advance_unseen(other.sequencer, 300 * NS_PER_SECOND);
		assert_true(in_step(&other));
	}
}

TEST(a_clock_that_is_set_leads_by_a_fade_to_the_right_place) {
	static const double errors[] = {-1893456000, -1e8, -3600, -300, -45, -7, -0.4, 0.4, 7, 45, 1e8};
	for (size_t i = 0; i < COUNT_OF(errors); i++) {
		start(SHUFFLED);
		for (int moment = 0; moment < 6; moment += SWEEP_STRIDE) {
			boot(&other, seconds_to_ns(errors[i]));
			play(1 + 5.3 * moment);
			other.offset = 0;
			play(12);
			assert_together(5);
		}
	}
}

TEST(the_way_back_is_a_crossfade_even_in_a_show_of_cuts) {
	start(SHOW("duration = 60; fade = 0; transition = black;", "a, b, c"));
	other.offset = YEAR + 70 * NS_PER_SECOND;
	play(0.76);
	assert_int_equal(view(&other).transition, TRANSITION_CROSSFADE);
	assert_near(view(&other).progress, 0.5, 0.02);
}

TEST(a_small_step_back_does_not_play_a_fade_again) {
	start(IN_ORDER);
	play(60.5);
	other.offset = -11 * NS_PER_SECOND;
	play(30);
	assert_true(current(&other) == 'b' && other.fades == 1 && in_step(&other));
}

TEST(a_slewed_and_jittery_clock_gives_even_fades) {
	for (int way = -1; way <= 1; way += 2) {
		start(IN_ORDER);
		for (int64_t i = 0; i < 15000; i++) {
			/* chrony slews by a twelfth at most. */
			other.offset =
				way * i * FRAME / 12 + (int64_t)(random_bits(3, (uint64_t)i) % (10 * NS_PER_MS));
			double before = view(&other).progress;
			frame();
			if (before > 0 && view(&other).fading) {
				assert_near((view(&other).progress - before) * 400, 1 + way / 12.0, 0.05);
			}
			assert_true(in_step(&other));
		}
	}
}

TEST(a_late_fade_starts_from_its_beginning_and_catches_up) {
	start(IN_ORDER);
	other.load_time = 55 * NS_PER_SECOND;
	play(54.9);
	assert_true(view(&other).waiting && !in_step(&other));
	play(0.2);
	assert_true(view(&other).fading && view(&other).progress < 0.03);
	play(3.1);
	other.load_time = 0;
	assert_together(70);
}

TEST(a_player_that_is_always_too_slow_still_changes_and_stays_near) {
	start(SHOW("duration = 2; fade = 1;", "a, b, c, d, e"));
	other.load_time = 5 * NS_PER_SECOND;
	play(300);
	assert_true(other.fades > 35);
	assert_true(
		sequencer_status(steady.sequencer).current - sequencer_status(other.sequencer).current <=
		6);
	other.load_time = 0;
	play(10);
	assert_together(10);
}

TEST(fades_that_fill_their_entries_keep_time) {
	start(SHOW("duration = 6; fade = 6;", "a, b, c"));
	other.load_time = NS_PER_SECOND;
	play(603);
	assert_near(view(&other).progress, 0.5, 1e-6);
	assert_int_equal(current(&other), current(&steady));
}

TEST(next_goes_ahead_and_waits_there) {
	start(IN_ORDER);
	sequencer_next(other.sequencer);
	play(50);
	assert_true(current(&other) == 'b' && !in_step(&other));
	play_until(60);
	assert_near(angle(&other), angle(&steady), 1e-6);
	assert_together(70);
	assert_int_equal(other.fades, 2);
}

TEST(a_choice_lasts_until_the_next_change_that_is_not_too_soon) {
	start(IN_ORDER);
	assert_true(sequencer_goto(other.sequencer, "d"));
	play(51.9);
	assert_true(current(&other) == 'd' && !view(&other).fading);
	play_until(60);
	assert_together(40);
	sequencer_previous(other.sequencer);
	play_until(171.9);
	assert_true(current(&other) == 'a' && !view(&other).fading);
	play_until(180);
	assert_together(70);
}

TEST(a_hold_or_a_visit_ends_with_a_fade_to_the_others) {
	start(IN_ORDER "visitors = { idle = 130; };");
	sequencer_toggle_hold(other.sequencer);
	play(130);
	assert_true(current(&other) == 'a' && other.fades == 0);
	sequencer_toggle_hold(other.sequencer);
	play(2);
	assert_together(5);
	touch(other.control);
	play(129);
	assert_int_equal(current(&other), 'c');
	play(3);
	assert_together(70);
}

TEST(the_crossfader_has_the_decks_until_it_is_at_an_end) {
	start(IN_ORDER);
	sequencer_set_fader(other.sequencer, 0.3);
	play(130);
	assert_true(current(&other) == 'a' && view(&other).incoming.entry->preset->name[0] == 'b');
	assert_near(view(&other).progress, 0.3, 1e-9);
	sequencer_set_fader(other.sequencer, 1);
	play(40);
	assert_true(current(&other) == 'b' && !view(&other).fading);
	play_until(180);
	assert_together(70);
}

TEST(the_next_preset_stands_in_for_one_that_fails) {
	start(IN_ORDER);
	other.bad = 'b';
	play(100);
	assert_true(current(&other) == 'c' && other.fades == 1);
	play_until(120);
	assert_together(100);

	boot(&other, 0);
	sequencer_skip_current(other.sequencer);
	play(10);
	assert_true(current(&other) == 'e' && other.fades == 0);
	play_until(240);
	assert_together(70);
}

static void switch_to(struct machine *machine, const struct show *next, bool revision) {
	assert_true(sequencer_switch(machine->sequencer, next, revision));
	assert_true(control_rebind(machine->control, next));
	sync_switch(&machine->sync, machine->sequencer, revision);
}

static struct show *load_own(const char *text) {
	write_file("own.cfg", text);
	struct show *own = show_load(&(struct show_request){.path = "own.cfg"});
	assert_non_null(own);
	return own;
}

TEST(a_reload_or_a_programme_is_joined_where_its_timeline_is) {
	struct show *next = load_own(SHUFFLED);
	for (int revision = 0; revision < 2; revision++) {
		start(IN_ORDER);
		play(55);
		switch_to(&other, next, revision);
		play(20);
		show = next;
		boot(&steady, 0);
		play(5);
		assert_together(200);
	}
	show_destroy(next);
}

TEST(a_reload_keeps_a_preset_that_was_chosen) {
	struct show *next = load_own(IN_ORDER);
	start(IN_ORDER);
	assert_true(sequencer_goto(other.sequencer, "d"));
	play(20);
	switch_to(&other, next, true);
	play(30);
	assert_true(current(&other) == 'd' && view(&other).show == next);
	play_until(60);
	assert_together(70);
	show_destroy(next);
}

TEST(an_unchanged_playlist_stays_in_step_with_no_fade_even_in_mid_fade) {
	struct show *next[] = {load_own(SHUFFLED), load_own(SHUFFLED)};
	start(SHUFFLED);
	for (int i = 0; i < 40; i++) {
		switch_to(&other, next[i % 2], true);
		assert_together(3.7);
	}
	assert_int_equal(other.fades, steady.fades);
	show_destroy(next[0]);
	show_destroy(next[1]);
}

TEST(one_entry_never_changes_and_drifts_alike_once_the_clock_is_set) {
	start(SHOW("", "a"));
	boot(&other, -YEAR);
	play(200);
	assert_true(other.fades == 0 && angle(&other) != angle(&steady));
	other.offset = 0;
	play(2);
	assert_together(200);
	assert_near(angle(&other), angle(&steady), 1e-6);
}

TEST(waves_and_the_beat_agree_and_reach_a_new_time_smoothly) {
	static const char *const shows[] = {MODULATED("source = sine; rate = 0.13;"),
		MODULATED("source = walk; rate = 0.2;"), MODULATED("source = walk; beats = 8;")};
	for (size_t i = 0; i < COUNT_OF(shows); i++) {
		start(shows[i]);
		play(13.3);
		boot(&other, 0);
		play(0.1);
		assert_together(10);
		boot(&other, -YEAR - 1234 * NS_PER_MS);
		play(5);
		other.offset = 0;
		for (int j = 0; j < 150; j++) {
			double before = energy(&other);
			frame();
			assert_near(energy(&other), before, 0.03);
		}
		assert_together(10);
		struct beat beat = control_state(other.control).beat;
		assert_near(beat.beat + beat.phase,
			fmod(ns_to_seconds(now - TOP) * 97 / 60 + 1893456000 * 1.616666667, 4), 0.01);
	}
}

TEST(a_rate_that_is_set_by_hand_is_left_alone_until_a_reset) {
	start(MODULATED("source = sine; rate = 0.13;"));
	assert_true(give(other.control, COMMAND_SET, "mod.m.rate", 1));
	double top = 0;
	for (int i = 0; i < 50; i++) {
		frame();
		top = fmax(top, energy(&other));
	}
	assert_near(top, 1, 0.01);
	assert_true(give(other.control, COMMAND_FIRE, "reset", 0));
	play(3);
	assert_together(10);
}

TEST(a_player_gets_back_in_step_after_any_run_of_mishaps) {
	start(SHUFFLED);
	for (uint64_t run = 0; run < 15; run += SWEEP_STRIDE) {
		for (uint64_t i = 0; i < 10; i++) {
			double amount = random_unit(run, 100 + i);
			switch (random_bits(run, i) % 7) {
			case 0:
				sequencer_next(other.sequencer);
				break;
			case 1:
				sequencer_previous(other.sequencer);
				break;
			case 2:
				sequencer_toggle_hold(other.sequencer);
				break;
			case 3:
				sequencer_set_fader(other.sequencer, amount);
				break;
			case 4:
				sequencer_choose(other.sequencer, 1 + (int)(5 * amount), i % 2);
				break;
			case 5:
				other.offset = seconds_to_ns(pow(1000 * (amount - 0.5), i % 2 ? 1 : 3));
				break;
			default:
				other.load_time = seconds_to_ns(20 * amount);
			}
			play(0.1 + 8 * random_unit(run, 200 + i));
		}
		other.offset = other.load_time = 0;
		sequencer_release_fader(other.sequencer);
		if (view(&other).held) {
			sequencer_toggle_hold(other.sequencer);
		}
		play(150);
		assert_together(30);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(fades_fall_where_the_timeline_has_them),
		cmocka_unit_test(a_player_that_boots_at_any_moment_joins_with_the_same_seeds_and_drift),
		cmocka_unit_test(a_year_unseen_with_a_clock_that_gains_loses_no_place),
		cmocka_unit_test(a_clock_that_is_set_leads_by_a_fade_to_the_right_place),
		cmocka_unit_test(the_way_back_is_a_crossfade_even_in_a_show_of_cuts),
		cmocka_unit_test(a_small_step_back_does_not_play_a_fade_again),
		cmocka_unit_test(a_slewed_and_jittery_clock_gives_even_fades),
		cmocka_unit_test(a_late_fade_starts_from_its_beginning_and_catches_up),
		cmocka_unit_test(a_player_that_is_always_too_slow_still_changes_and_stays_near),
		cmocka_unit_test(fades_that_fill_their_entries_keep_time),
		cmocka_unit_test(next_goes_ahead_and_waits_there),
		cmocka_unit_test(a_choice_lasts_until_the_next_change_that_is_not_too_soon),
		cmocka_unit_test(a_hold_or_a_visit_ends_with_a_fade_to_the_others),
		cmocka_unit_test(the_crossfader_has_the_decks_until_it_is_at_an_end),
		cmocka_unit_test(the_next_preset_stands_in_for_one_that_fails),
		cmocka_unit_test(a_reload_or_a_programme_is_joined_where_its_timeline_is),
		cmocka_unit_test(a_reload_keeps_a_preset_that_was_chosen),
		cmocka_unit_test(an_unchanged_playlist_stays_in_step_with_no_fade_even_in_mid_fade),
		cmocka_unit_test(one_entry_never_changes_and_drifts_alike_once_the_clock_is_set),
		cmocka_unit_test(waves_and_the_beat_agree_and_reach_a_new_time_smoothly),
		cmocka_unit_test(a_rate_that_is_set_by_hand_is_left_alone_until_a_reset),
		cmocka_unit_test(a_player_gets_back_in_step_after_any_run_of_mishaps),
	};
	int failures = RUN_TESTS(tests);
	halt(&steady);
	halt(&other);
	return failures;
}
