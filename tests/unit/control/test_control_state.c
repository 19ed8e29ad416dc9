/* How commands move the macros, the masters and the crossfader, and how a visitor's expire. */
#include "unit.h"

#include <string.h>

#include "commands.h"

#define FRAME (10 * NS_PER_MS)
#define SHOW(more) \
	"presets = { a = { system = slime; sensor_angle = 30; }; b = { system = slime; };" \
	"  c = { system = boids; }; d = { system = tag; }; extra = { system = tag; }; };" \
	"playback = { duration = 100; fade = 4; }; playlist = ( a, b, c, d );" more

static struct sequencer *sequencer;
static struct control *control;

static void stop(void) {
	control_destroy(control);
	sequencer_destroy(sequencer);
}

static void start_show(const struct show *show) {
	stop();
	sequencer = sequencer_create(show, 1);
	control = control_create(show, sequencer);
}

static void start(const char *text) {
	start_show(load(text));
}

static struct sequencer_view view(void) {
	return sequencer_view(sequencer);
}

static const char *current(void) {
	return view().current.entry->preset->name;
}

static const char *incoming(void) {
	return view().incoming.entry->preset->name;
}

static void play(double seconds) {
	for (int64_t time = 0; time < seconds_to_ns(seconds); time += FRAME) {
		double values[PARAM_MAX];
		control_advance(control, FRAME);
		sequencer_advance(sequencer, FRAME, view().incoming.serial);
		struct cue cue = view().current;
		control_layer_values(control, &cue, 0, 0, values);
	}
}

static void fire(const char *name) {
	assert_true(give(control, COMMAND_FIRE, name, 0));
}

static void move(const char *name, double value) {
	assert_true(give(control, COMMAND_MOVE, name, value));
}

static double shown(const char *name) {
	double values[PARAM_MAX];
	control_shown_values(control, 0, values);
	return values[index_of(view().current.entry->preset, name)];
}

static const struct masters *masters(void) {
	return control_masters(control);
}

TEST(every_kind_of_target_is_found_by_the_name_it_gives) {
	static const char *const good[] = {"slime.speed", "picture.glow", "macro.colour",
		"master.crossfade", "mod.my-lfo.rate", "mod.x.trigger", "next", "cue.next", "cue.12",
		"entry", "entry.3", "preset.my_web"};
	static const char *const bad[] = {"", ".", "speed", "picture.speed", "macro.", "macro.speed",
		"entry.0", "entry.-1", "entry.1x", "entry.99999999999999999999", "preset", "preset.",
		"preset.../x", "mod.x", "mod..rate", "mod.x.y", "next.1"};
	char name[TARGET_NAME_MAX];
	for (size_t i = 0; i < COUNT_OF(good); i++) {
		struct target_ref found = target(good[i]);
		assert_string_equal(target_name(&found, name), good[i]);
	}
	for (size_t i = 0; i < COUNT_OF(bad); i++) {
		assert_false(target_find(bad[i], &(struct target_ref){0}));
	}
}

TEST(a_move_shows_in_the_next_frame_and_one_midi_step_takes_many) {
	start(SHOW(""));
	move("macro.energy", MACRO_CENTRE + 1.0 / 127);
	play(ns_to_seconds(FRAME));
	assert_near(masters()->macros[MACRO_ENERGY] - MACRO_CENTRE, 0.125 / 127, 0.1 / 127);
	play(2);
	assert_exactly(masters()->macros[MACRO_ENERGY], MACRO_CENTRE + 1.0 / 127);
}

TEST(macros_and_masters_outlast_a_preset_and_reset_to_what_is_written) {
	start(SHOW("macros = { flow = 0.25; }; master = { brightness = 0.5; };"));
	move("macro.flow", 1);
	move("master.speed", 2);
	assert_true(give(control, COMMAND_SET, "master.brightness", 0.75));
	assert_exactly(masters()->light, 0.75);
	play(110);
	assert_string_equal(current(), "b");
	assert_true(masters()->macros[MACRO_FLOW] == 1 && masters()->speed == 2);
	fire("reset");
	play(3);
	assert_true(masters()->macros[MACRO_FLOW] == 0.25 && masters()->speed == 1);
	assert_exactly(masters()->light, 0.5);
}

TEST(freeze_stops_the_playlist_too_and_blackout_does_not) {
	start(SHOW(""));
	fire("freeze");
	play(200);
	assert_exactly(masters()->speed, 0);
	assert_string_equal(current(), "a");
	fire("freeze");
	fire("blackout");
	play(101);
	assert_true(masters()->light == 0 && masters()->speed == 1);
	assert_int_equal(state_of(control, "blackout").led, LED_ON);
	assert_string_equal(current(), "b");
}

/* How much of the picture is this preset's. */
static double share_of(const char *name) {
	return (strcmp(current(), name) == 0) * (1 - view().progress) +
		(strcmp(incoming(), name) == 0) * view().progress;
}

TEST(the_crossfader_goes_to_and_fro_between_the_same_two_cues) {
	start(SHOW(""));
	uint64_t first = view().current.serial;
	static const double positions[] = {0.3, 0.8, 1, 0.5, 0, 1, 0};
	for (size_t i = 0; i < COUNT_OF(positions); i++) {
		move("master.crossfade", positions[i]);
		play(1);
		assert_near(share_of("b"), positions[i], 1e-9);
		assert_near(share_of("a"), 1 - positions[i], 1e-9);
	}
	assert_int_equal(view().current.serial, first);
	move("master.crossfade", 0.4);
	play(1000);
	assert_near(share_of("b"), 0.4, 1e-9);
}

TEST(cueing_changes_only_the_other_deck_and_the_playlist_goes_on_from_there) {
	start(SHOW(""));
	move("master.crossfade", 1);
	play(1);
	fire("cue.4");
	play(1);
	assert_true(view().on_deck_b && !view().fading);
	assert_int_equal(state_of(control, "entry.2").led, LED_ON);
	assert_int_equal(state_of(control, "entry.4").led, LED_READY);
	assert_int_equal(state_of(control, "entry.5").led, LED_NONE);
	fire("cue.previous");
	move("master.crossfade", 0);
	play(1);
	assert_exactly(share_of("c"), 1);
	play(101);
	assert_exactly(share_of("d"), 1);
}

TEST(no_mix_of_crossfader_and_commands_makes_the_picture_jump) {
	static const char *const actions[] = {
		"next", "previous", "cue.next", "cue.previous", "cue.3", "entry.1", "preset.extra", "hold"};
	start(SHOW("controls = ( { evdev = KEY_X; target = \"preset.extra\"; } );"));
	for (uint64_t frame = 0; frame < 100000; frame++) {
		struct sequencer_view before = view();
		if (random_unit(1, frame) < 0.02) {
			move("master.crossfade", round(4 * random_unit(2, frame)) / 4);
		} else if (random_unit(3, frame) < 0.005) {
			fire(actions[random_bits(4, frame) % COUNT_OF(actions)]);
		}
		play(ns_to_seconds(FRAME));
		struct sequencer_view after = view();
		for (int i = 0; i < 2; i++) {
			uint64_t serial = i ? before.incoming.serial : before.current.serial;
			double share = (after.current.serial == serial) * (1 - after.progress) +
				(after.incoming.serial == serial) * after.progress;
			assert_near(share, i ? before.progress : 1 - before.progress, 0.16);
		}
	}
}

TEST(a_pad_plays_a_preset_that_the_playlist_lacks_and_the_playlist_resumes) {
	start(SHOW("controls = ( { evdev = KEY_X; target = \"preset.extra\"; } );"));
	assert_false(give(control, COMMAND_FIRE, "preset.dusk", 0));
	fire("preset.extra");
	play(5);
	assert_string_equal(current(), "extra");
	play(100);
	assert_string_equal(current(), "b");
}

#define VISITED SHOW("visitors = { idle = 30; };")

static void fire_as_visitor(const char *name) {
	touch(control);
	assert_true(control_apply(
		control, (struct command){COMMAND_FIRE, target(name), .origin = ORIGIN_VISITOR}));
}

static void pulse_a_sensor(double seconds) {
	for (int i = 0; i < seconds / 10; i++) {
		fire_as_visitor("burst");
		play(10);
	}
}

TEST(a_sensor_that_never_rests_delays_each_entry_but_cannot_stop_the_playlist) {
	start(VISITED);
	pulse_a_sensor(5 * 30 + 90);
	assert_true(strcmp(current(), "a") == 0 && !view().fading);
	pulse_a_sensor(20);
	assert_string_equal(current(), "b");
	pulse_a_sensor(5 * 30 + 100);
	assert_string_equal(current(), "c");
}

TEST(a_visitors_changes_expire_even_if_a_sensor_never_rests) {
	start(VISITED);
	fire_as_visitor("hold");
	fire_as_visitor("freeze");
	fire_as_visitor("blackout");
	move("master.brightness", 0);
	move("picture.brightness", 0);
	move("master.crossfade", 0.3);
	assert_true(give(control, COMMAND_SET, "macro.glow", 0.9));
	assert_true(give(control, COMMAND_PRESS, "master.speed", 2));
	pulse_a_sensor(140);
	assert_true(control_state(control).blackout && control_state(control).frozen && view().held &&
		view().fading);
	pulse_a_sensor(50);
	assert_false(control_state(control).blackout || control_state(control).frozen || view().held ||
		view().fading);
	assert_true(masters()->light == 1 && shown("brightness") == 1);
	assert_exactly(masters()->macros[MACRO_GLOW], 0.9);
	assert_near(masters()->speed, 2, 1e-9);
}

TEST(what_an_operator_switches_outlasts_any_visit) {
	static const char *const toggles[] = {"blackout", "freeze", "hold"};
	for (size_t i = 0; i < COUNT_OF(toggles); i++) {
		start(VISITED);
		touch(control);
		fire(toggles[i]);
		play(40);
		assert_int_equal(state_of(control, toggles[i]).led, LED_ON);
		fire_as_visitor(toggles[i]);
		play(40);
		assert_int_equal(state_of(control, toggles[i]).led, LED_ON);

		fire(toggles[i]);
		fire_as_visitor(toggles[i]);
		assert_true(give(control, COMMAND_SWITCH, toggles[i], 1));
		play(40);
		assert_int_equal(state_of(control, toggles[i]).led, LED_ON);
	}
	assert_false(give(control, COMMAND_SWITCH, "next", 1));
}

TEST(only_an_operator_lifts_an_operators_blackout) {
	start(VISITED);
	fire("blackout");
	fire_as_visitor("blackout");
	fire_as_visitor("reset");
	assert_true(control_state(control).blackout);
	fire("reset");
	assert_false(control_state(control).blackout);
	fire_as_visitor("blackout");
	fire_as_visitor("reset");
	play(40);
	assert_false(control_state(control).blackout);
}

TEST(a_button_that_is_held_shows_its_value) {
	static const char *const names[] = {"macro.energy", "picture.vignette"};
	start(SHOW(""));
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		move(names[i], 0.25);
		assert_true(give(control, COMMAND_PRESS, names[i], 0.75));
		assert_exactly(state_of(control, names[i]).value, 0.75);
		assert_true(give(control, COMMAND_RELEASE, names[i], 0.75));
		assert_exactly(state_of(control, names[i]).value, 0.25);
	}
}

TEST(the_playlist_waits_for_a_visitor_and_then_all_relaxes) {
	start(VISITED);
	assert_true(give(control, COMMAND_SET, "slime.speed", 77));
	touch(control);
	move("slime.sensor_angle", 80);
	move("master.brightness", 0);
	move("master.crossfade", 0.3);
	fire_as_visitor("hold");
	fire_as_visitor("blackout");
	for (int i = 0; i < 4; i++) {
		touch(control);
		play(29);
	}
	assert_string_equal(current(), "a");
	assert_exactly(shown("sensor_angle"), 80);

	uint64_t generation = control_state(control).generation;
	play(2);
	assert_true(shown("sensor_angle") > 40 && shown("sensor_angle") < 79);
	assert_int_not_equal(control_state(control).generation, generation);
	play(40);
	assert_true(shown("sensor_angle") == 30 && shown("speed") == 77);
	assert_true(masters()->light == 1 && !view().fading);
	play(60);
	assert_string_equal(current(), "b");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_kind_of_target_is_found_by_the_name_it_gives),
		cmocka_unit_test(a_move_shows_in_the_next_frame_and_one_midi_step_takes_many),
		cmocka_unit_test(macros_and_masters_outlast_a_preset_and_reset_to_what_is_written),
		cmocka_unit_test(freeze_stops_the_playlist_too_and_blackout_does_not),
		cmocka_unit_test(the_crossfader_goes_to_and_fro_between_the_same_two_cues),
		cmocka_unit_test(cueing_changes_only_the_other_deck_and_the_playlist_goes_on_from_there),
		cmocka_unit_test(no_mix_of_crossfader_and_commands_makes_the_picture_jump),
		cmocka_unit_test(a_pad_plays_a_preset_that_the_playlist_lacks_and_the_playlist_resumes),
		cmocka_unit_test(a_sensor_that_never_rests_delays_each_entry_but_cannot_stop_the_playlist),
		cmocka_unit_test(a_visitors_changes_expire_even_if_a_sensor_never_rests),
		cmocka_unit_test(what_an_operator_switches_outlasts_any_visit),
		cmocka_unit_test(only_an_operator_lifts_an_operators_blackout),
		cmocka_unit_test(a_button_that_is_held_shows_its_value),
		cmocka_unit_test(the_playlist_waits_for_a_visitor_and_then_all_relaxes),
	};
	int failures = RUN_TESTS(tests);
	stop();
	return failures;
}
