/* A reload changes only what changed in the file: in the sequencer, and in the control state. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "show/load.h"

#define FRAME (20 * NS_PER_MS)
#define PRESETS(a) \
	"presets = { a = { system = slime; " a " }; b = { system = slime; }; c = { system = boids; };" \
	"  d = { system = tag; }; e = { system = slime; }; };"
#define SHOW(playback, list) \
	PRESETS("") \
	"playback = { " playback " }; playlist = ( " list " );" \
	"controls = ( { evdev = KEY_E; target = \"preset.e\"; } );"
#define TIMING "duration = 20; fade = 4;"
#define PLAIN SHOW(TIMING, "a, b, c, d")

struct machine {
	struct show *show, *earlier;
	struct sequencer *sequencer;
	struct control *control;
};

static struct machine reloaded, untouched;

static struct show *load_own(const char *text) {
	write_file("own.cfg", text);
	struct show *show = show_load(&(struct show_request){.path = "own.cfg"});
	assert_non_null(show);
	return show;
}

static void stop(struct machine *machine) {
	control_destroy(machine->control);
	sequencer_destroy(machine->sequencer);
	show_destroy(machine->show);
	show_destroy(machine->earlier);
	*machine = (struct machine){0};
}

static void start(struct machine *machine, const char *text) {
	stop(machine);
	machine->show = load_own(text);
	machine->sequencer = sequencer_create(machine->show, 1);
	machine->control = control_create(machine->show, machine->sequencer);
}

/* The old show is freed at once if it can be, so that the sanitizer sees any use of it. */
static void reload(const char *text) {
	struct show *old = reloaded.show;
	reloaded.show = load_own(text);
	assert_true(sequencer_switch(reloaded.sequencer, reloaded.show, true));
	assert_true(control_rebind(reloaded.control, reloaded.show));
	if (sequencer_uses(reloaded.sequencer, old)) {
		assert_null(reloaded.earlier);
		reloaded.earlier = old;
	} else {
		show_destroy(old);
	}
}

static struct sequencer_view view(void) {
	return sequencer_view(reloaded.sequencer);
}

static char name_of(struct cue cue) {
	return cue.entry->preset->name[0];
}

static void advance(struct machine *machine, double seconds) {
	for (int64_t time = 0; time < seconds_to_ns(seconds); time += FRAME) {
		double values[PARAM_MAX];
		control_advance(machine->control, FRAME);
		sequencer_advance(
			machine->sequencer, FRAME, sequencer_view(machine->sequencer).incoming.serial);
		struct cue cue = sequencer_view(machine->sequencer).current;
		control_layer_values(machine->control, &cue, 0, 0, values);
	}
}

static void play(double seconds) {
	advance(&reloaded, seconds);
}

static void set(const char *name, double value) {
	assert_true(give(reloaded.control, COMMAND_SET, name, value));
}

static double shown(const char *name) {
	double values[PARAM_MAX];
	control_shown_values(reloaded.control, 0, values);
	return values[index_of(view().current.entry->preset, name)];
}

static void give_command(struct sequencer *sequencer, uint64_t kind, double amount) {
	switch (kind) {
	case 0:
		sequencer_next(sequencer);
		break;
	case 1:
		sequencer_previous(sequencer);
		break;
	case 2:
		sequencer_toggle_hold(sequencer);
		break;
	case 3:
		sequencer_set_fader(sequencer, clamp(2 * amount - 0.5, 0, 1));
		break;
	case 4:
		sequencer_choose(sequencer, 1 + (int)(4 * amount), false);
		break;
	case 5:
		sequencer_goto(sequencer, amount < 0.5 ? "e" : "c");
		break;
	default:
		break;
	}
}

TEST(an_unchanged_playlist_plays_exactly_as_if_it_had_not_been_read_again) {
	static const char *const shows[] = {
		SHOW(TIMING, "a, b, a, d, c"), SHOW(TIMING "order = shuffle;", "a, b, c, d")};
	for (uint64_t run = 0; run < COUNT_OF(shows); run++) {
		start(&reloaded, shows[run]);
		start(&untouched, shows[run]);
		for (uint64_t i = 0; i < 150 / SWEEP_STRIDE; i++) {
			give_command(reloaded.sequencer, random_bits(run, i) % 8, random_unit(run, 1000 + i));
			give_command(untouched.sequencer, random_bits(run, i) % 8, random_unit(run, 1000 + i));
			double seconds = i % 3 ? 12 * pow(random_unit(run, 2000 + i), 2) : 0;
			play(seconds);
			advance(&untouched, seconds);
			reload(shows[run]);
			assert_null(reloaded.earlier);
			struct sequencer_view own = view(), other = sequencer_view(untouched.sequencer);
			assert_int_equal(own.current.serial, other.current.serial);
			assert_int_equal(own.incoming.serial, other.incoming.serial);
			assert_int_equal(name_of(own.current), name_of(other.current));
			assert_int_equal(name_of(own.incoming), name_of(other.incoming));
			assert_int_equal(own.remaining, other.remaining);
			assert_exactly(own.progress, other.progress);
			assert_exactly(own.fader, other.fader);
		}
	}
}

TEST(whatever_is_added_or_moved_the_picture_stays_as_it_is) {
	static const char *const shows[] = {PLAIN, SHOW("duration = 9; fade = 1;", "d, c, b, a, e"),
		SHOW("duration = 30; fade = 9; order = shuffle;", "b, a, d, d, c")};
	start(&reloaded, PLAIN);
	for (uint64_t i = 0; i < 200 / SWEEP_STRIDE; i++) {
		give_command(reloaded.sequencer, random_bits(7, i) % 8, random_unit(7, 1000 + i));
		play(8 * pow(random_unit(7, 2000 + i), 2));
		struct sequencer_view before = view();
		char current = name_of(before.current), incoming = name_of(before.incoming);
		reload(shows[random_bits(7, 3000 + i) % COUNT_OF(shows)]);
		assert_int_equal(view().current.serial, before.current.serial);
		assert_int_equal(name_of(view().current), current);
		assert_exactly(view().progress, before.progress);
		assert_exactly(view().fader, before.fader);
		if (before.fading) {
			assert_int_equal(view().incoming.serial, before.incoming.serial);
			assert_int_equal(name_of(view().incoming), incoming);
		}
		/* Only a cue that was already on its way out can be left with the old show. */
		if (reloaded.earlier) {
			play(10);
			assert_false(sequencer_uses(reloaded.sequencer, reloaded.earlier));
			show_destroy(reloaded.earlier);
			reloaded.earlier = NULL;
		}
	}
}

TEST(the_cue_and_the_crossfader_outlast_a_new_list) {
	start(&reloaded, PLAIN);
	assert_true(sequencer_choose(reloaded.sequencer, 4, false));
	uint64_t prepared = view().incoming.serial;
	reload(SHOW(TIMING, "d, c, a, b"));
	assert_true(name_of(view().incoming) == 'd' && view().incoming.serial == prepared);

	start(&reloaded, PLAIN);
	set("master.crossfade", 0.3);
	play(2);
	reload(SHOW(TIMING, "a, c, b"));
	play(2);
	assert_true(name_of(view().current) == 'a' && name_of(view().incoming) == 'b');
	assert_near(view().progress, 0.3, 1e-9);
}

TEST(a_new_next_entry_is_played_next_and_the_clock_runs_on) {
	start(&reloaded, PLAIN);
	play(10);
	reload(SHOW(TIMING, "b, a, d"));
	assert_int_equal(name_of(view().incoming), 'd');
	assert_int_equal(view().remaining, 6 * NS_PER_SECOND);
}

TEST(an_entry_that_is_shortened_past_its_end_leaves_by_a_whole_fade) {
	start(&reloaded, PLAIN);
	play(15);
	reload(SHOW("duration = 5; fade = 2;", "a, b, c, d"));
	play(1);
	assert_near(view().progress, 0.5, 1e-9);
}

TEST(after_an_on_demand_preset_the_playlist_goes_on_where_it_would_have) {
	start(&reloaded, PLAIN);
	play(25);
	assert_true(sequencer_goto(reloaded.sequencer, "e"));
	play(5);
	reload(SHOW(TIMING, "d, a, c, b"));
	assert_true(name_of(view().current) == 'e' && name_of(view().incoming) == 'c');
}

TEST(a_preset_that_changes_its_system_starts_afresh) {
	start(&reloaded, PLAIN);
	uint64_t serial = view().current.serial;
	reload("presets = { a = { system = tag; }; }; playlist = ( shoal, a );");
	play(2);
	assert_int_not_equal(view().current.serial, serial);
	assert_string_equal(view().current.entry->preset->system->name, "tag");
}

TEST(what_was_set_stays_unless_the_file_changes_that_very_value) {
	start(&reloaded, PRESETS("speed = 40; sensor_angle = 20;") "playlist = ( a );");
	set("slime.speed", 77);
	set("slime.sensor_angle", 33);
	set("picture.exposure", 1);
	set("master.brightness", 0.5);
	reload(PRESETS("speed = 40; sensor_angle = 50;") "playlist = ( a );");
	play(1);
	assert_true(shown("speed") == 77 && shown("exposure") == 1 && shown("sensor_angle") == 50);
	assert_exactly(control_masters(reloaded.control)->light, 0.5);

	reload(PRESETS("speed = 40;") "playlist = ( a ); master = { brightness = 0.1; };");
	play(0.04);
	assert_near(control_masters(reloaded.control)->light, 0.3, 0.15);
	play(3);
	assert_exactly(control_masters(reloaded.control)->light, 0.1);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_unchanged_playlist_plays_exactly_as_if_it_had_not_been_read_again),
		cmocka_unit_test(whatever_is_added_or_moved_the_picture_stays_as_it_is),
		cmocka_unit_test(the_cue_and_the_crossfader_outlast_a_new_list),
		cmocka_unit_test(a_new_next_entry_is_played_next_and_the_clock_runs_on),
		cmocka_unit_test(an_entry_that_is_shortened_past_its_end_leaves_by_a_whole_fade),
		cmocka_unit_test(after_an_on_demand_preset_the_playlist_goes_on_where_it_would_have),
		cmocka_unit_test(a_preset_that_changes_its_system_starts_afresh),
		cmocka_unit_test(what_was_set_stays_unless_the_file_changes_that_very_value),
	};
	int failures = RUN_TESTS(tests);
	stop(&reloaded);
	stop(&untouched);
	return failures;
}
