/* Binding a control by moving it, and the file that remembers that. */
#include "router_fixture.h"

#define GLOW "macro.glow"

static void learn(const char *name) {
	struct target_ref wanted = target(name);
	router_learn(router, &wanted);
}

static const struct binding *newest(void) {
	const struct learned *learned = router_learned(router);
	assert_true(!router_learning(router) && learned->count > 0);
	return &learned->bindings[learned->count - 1];
}

static int complaints;

static void complain(void *data, bool is_error, const char *line) {
	(void)data;
	complaints += is_error && strstr(line, LEARNED_FILE ":") != NULL;
}

static bool recall(void) {
	complaints = 0;
	static struct learned learned;
	bool sound = learned_load(&learned, LEARNED_FILE, (struct reporter){.report = complain});
	router_set_learned(router, &learned);
	return sound;
}

TEST(a_moved_knob_is_learned_and_a_jittering_one_is_not) {
	set_up(SHOW("{ midi = { cc = 17; }; " ANGLE " }"));
	struct fake *nano = plug(fake_midi("nanoKONTROL2")), *other = plug(fake_midi("Other"));
	cc(nano, 7, 90);
	learn(GLOW);
	for (int i = 0; i < 10; i++) {
		cc(nano, 7, 89 + i % 3);
		emit(nano, EVENT_MIDI_CLOCK, 0, 0);
		emit(nano, EVENT_MIDI_NOTE, 5, 0);
	}
	assert_non_null(router_learning(router));
	cc(nano, 17, 127);
	assert_true(newest()->control.code == 17 && goal(GLOW) == 1);
	assert_true(goal("slime.sensor_angle") == 30 && goal("macro.scale") == 0.5);
	cc(other, 17, 0);
	assert_true(goal(GLOW) == 1 && goal("slime.sensor_angle") == 0);

	router_change_learned(
		router, &(struct learned_change){LEARNED_FORGET, {.target = target(GLOW)}});
	cc(nano, 17, 127);
	assert_exactly(goal("slime.sensor_angle"), 100);
}

TEST(learning_again_replaces_by_target_and_by_control) {
	set_up(THREE_PRESETS);
	struct fake *pads = plug(fake_midi("Pads"));
	static const struct {
		const char *target;
		int note;
		size_t count;
	} cases[] = {{"tap", 1, 1}, {"burst", 2, 2}, {"tap", 3, 2}, {"tap", 2, 1}, {"none", 4, 2},
		{"none", 5, 3}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		learn(cases[i].target);
		hit(pads, cases[i].note);
		assert_int_equal(router_learned(router)->count, cases[i].count);
	}
	assert_int_equal(fired[ACTION_TAP], 0);
	for (int note = 1; note <= 3; note++) {
		hit(pads, note);
	}
	assert_true(fired[ACTION_TAP] == 1 && fired[ACTION_BURST] == 0);
}

TEST(a_14_bit_control_is_learned_whole) {
	set_up(THREE_PRESETS);
	struct fake *synth = plug(fake_midi("Synth"));
	cc(synth, 1, 20);
	cc(synth, 33, 0);
	learn(GLOW);
	cc(synth, 33, 90);
	cc(synth, 1, 30);
	assert_true(newest()->control.kind == CONTROL_MIDI_CC14 && newest()->control.code == 1);
	learn(GLOW);
	cc(synth, 99, 1);
	cc(synth, 98, 2);
	cc(synth, 6, 0);
	assert_true(newest()->control.kind == CONTROL_MIDI_NRPN && newest()->control.code == 130);
	assert_exactly(goal(GLOW), 0);
	learn("entry");
	hit(synth, 60);
	emit(synth, EVENT_MIDI_PROGRAM, 2, 2);
	assert_int_equal(newest()->control.kind, CONTROL_MIDI_PROGRAM);

	struct fake *nano = plug(fake_midi("nanoKONTROL2"));
	cc(nano, 0, 5);
	play(1);
	learn("tap");
	cc(nano, 32, 127);
	assert_true(newest()->control.kind == CONTROL_MIDI_CC && newest()->control.code == 32);
}

TEST(a_14_bit_control_is_learned_from_its_first_message_in_either_order) {
	for (int first = 1; first <= 33; first += 32) {
		set_up(THREE_PRESETS);
		struct fake *synth = plug(fake_midi("Synth"));
		learn(GLOW);
		cc(synth, first, 127);
		cc(synth, 34 - first, 127);
		assert_true(newest()->control.kind == CONTROL_MIDI_CC14 && newest()->control.code == 1);
		assert_true(router_learned(router)->count == 1 && goal(GLOW) == 1);
	}
}

TEST(an_nrpn_is_learned_from_an_increment_or_from_its_fine_half_first) {
	static const int messages[][2] = {{96, 96}, {38, 6}};
	for (size_t i = 0; i < COUNT_OF(messages); i++) {
		set_up(THREE_PRESETS);
		struct fake *synth = plug(fake_midi("Synth"));
		learn(GLOW);
		cc(synth, 99, 1);
		cc(synth, 98, 2);
		cc(synth, messages[i][0], 100);
		cc(synth, messages[i][1], 100);
		assert_true(newest()->control.kind == CONTROL_MIDI_NRPN && newest()->control.code == 130);
		assert_true(goal(GLOW) > 0.51);
	}
}

TEST(evdev_controls_keep_their_encoding_and_direction) {
	set_up(THREE_PRESETS);
	struct fake *jog = plug(fake_evdev("ShuttlePRO v2", "REL_DIAL BTN_0"));
	struct fake *mouse = plug(fake_evdev("Mouse", "REL_X REL_Y BTN_LEFT"));
	struct fake *stick = fake_evdev("Stick", "ABS_RZ");
	assert_int_equal(interest(stick), INTEREST_NONE);
	learn(GLOW);
	assert_int_equal(interest(stick), INTEREST_LISTEN);
	emit(mouse, EVENT_RELATIVE, REL_X, 3);
	emit(jog, EVENT_RELATIVE, REL_DIAL, 200);
	emit(jog, EVENT_RELATIVE, REL_DIAL, 200);
	assert_non_null(router_learning(router));
	emit(jog, EVENT_RELATIVE, REL_DIAL, 201);
	emit(jog, EVENT_RELATIVE, REL_DIAL, 205);
	assert_near(goal(GLOW), 0.6, 1e-9);

	learn("burst");
	static const int flicks[] = {2, -3, -40, -90, 0, 90, 0, -90};
	plug(stick);
	for (size_t i = 0; i < COUNT_OF(flicks); i++) {
		emit(stick, EVENT_ABSOLUTE, ABS_RZ, flicks[i]);
		assert_int_equal(router_learning(router) != NULL, i < 2);
	}
	assert_true(newest()->invert && interest(stick) == INTEREST_GRAB);
	assert_int_equal(fired[ACTION_BURST], 1);
}

TEST(escape_gives_up_and_does_not_quit) {
	set_up(THREE_PRESETS);
	learn(GLOW);
	hit(plug(fake_evdev("Keys", KEYBOARD)), KEY_ESC);
	assert_true(!router_learning(router) && !fired[ACTION_QUIT]);
	assert_int_equal(router_learned(router)->count, 0);
}

TEST(what_is_learned_outlasts_a_reload_and_a_restart) {
	static const char name[] = "Odd \"one\"\n\xff\\";
	set_up(THREE_PRESETS);
	assert_true(recall());
	struct fake *odd = plug(fake_midi(name));
	learn("preset.c");
	hit(odd, 1);
	learn(GLOW);
	cc(odd, 2, 127);
	router_rebind(router, fixture_show);
	cc(odd, 2, 0);
	assert_exactly(goal(GLOW), 0);
	FILE *file = fopen(LEARNED_FILE, "we");
	assert_non_null(file);
	learned_print(router_learned(router), file);
	fclose(file);

	set_up(THREE_PRESETS);
	assert_true(recall());
	odd = plug(fake_midi(name));
	hit(odd, 1);
	cc(odd, 2, 127);
	assert_true(incoming() == 'c' && goal(GLOW) == 1);
	assert_int_equal(router_learned(router)->count, 2);
}

TEST(a_damaged_file_is_reported_and_its_valid_lines_are_used) {
	static const struct {
		const char *text;
		size_t sound;
	} files[] = {
		{"controls = ( { evdev = KEY_A; target = nxt; }, { evdev = KEY_B; target = tap; } );", 1},
		{"version = 2; controls = ( { evdev = KEY_B; target = tap; } );", 0},
		{"controls = ( { midi = { cc = ", 0},
		{"\x01\x02\x03", 0},
	};
	set_up(THREE_PRESETS);
	for (size_t i = 0; i < COUNT_OF(files); i++) {
		write_file(LEARNED_FILE, files[i].text);
		assert_true(!recall() && complaints > 0);
		assert_int_equal(router_learned(router)->count, files[i].sound);
	}
}

TEST(learning_gives_up_after_half_a_minute_from_the_last_request) {
	set_up(SHOW(""));
	struct fake *knobs = plug(fake_midi("Knobs")), *stranger = fake_evdev("Box", "ABS_X");
	enum interest usual = interest(stranger);
	assert_false(router_expire_learning(router, 50 * NS_PER_SECOND));
	learn(GLOW);
	assert_false(router_expire_learning(router, 100 * NS_PER_SECOND));
	learn("tap");
	assert_false(router_expire_learning(router, 120 * NS_PER_SECOND));
	assert_false(router_expire_learning(router, 150 * NS_PER_SECOND - 1));
	assert_true(router_learning(router) && interest(stranger) != usual);

	assert_true(router_expire_learning(router, 150 * NS_PER_SECOND));
	assert_false(router_expire_learning(router, 151 * NS_PER_SECOND));
	assert_true(!router_learning(router) && interest(stranger) == usual);
	hit(knobs, 60);
	assert_int_equal(router_learned(router)->count, 0);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_moved_knob_is_learned_and_a_jittering_one_is_not),
		cmocka_unit_test(learning_again_replaces_by_target_and_by_control),
		cmocka_unit_test(a_14_bit_control_is_learned_whole),
		cmocka_unit_test(a_14_bit_control_is_learned_from_its_first_message_in_either_order),
		cmocka_unit_test(an_nrpn_is_learned_from_an_increment_or_from_its_fine_half_first),
		cmocka_unit_test(evdev_controls_keep_their_encoding_and_direction),
		cmocka_unit_test(escape_gives_up_and_does_not_quit),
		cmocka_unit_test(what_is_learned_outlasts_a_reload_and_a_restart),
		cmocka_unit_test(a_damaged_file_is_reported_and_its_valid_lines_are_used),
		cmocka_unit_test(learning_gives_up_after_half_a_minute_from_the_last_request),
	};
	int failures = RUN_TESTS(tests);
	stop();
	return failures;
}
