/* Profiles, their LEDs, and visitors' devices. */
#include "router_fixture.h"

#include "base/embed.h"

#define FOLDER "playlists/controllers/"
#define GAMEPAD "BTN_SOUTH BTN_TR ABS_X ABS_Y ABS_RY ABS_HAT0X"
#define MOUSE "REL_X REL_Y BTN_LEFT BTN_RIGHT"
#define TOUCH "ABS_X ABS_Y BTN_TOUCH"

static void assert_profile(const struct fake *fake, const char *expected) {
	char text[PROFILES_TEXT_MAX];
	const char *names = profiles_describe(fixture_show, &fake->device, text);
	assert_string_equal(names ? names : "", expected);
}

static bool binds(const struct device_profile *profile, const char *name) {
	struct target_ref wanted = target(name);
	for (size_t i = 0; i < profile->binding_count; i++) {
		if (target_equal(&profile->bindings[i].target, &wanted)) {
			return true;
		}
	}
	return false;
}

TEST(each_built_in_profile_is_valid_and_prints_the_same_again) {
	static const char *const essentials[] = {"macro.energy", "macro.glow", "master.crossfade",
		"entry.8", "cue.next", "hold", "freeze", "blackout", "burst", "reseed", "tap"};
	size_t files = 0;
	for (const struct embedded_file *file = embedded_files; file->path; file++) {
		if (strncmp(file->path, FOLDER, strlen(FOLDER)) != 0) {
			continue;
		}
		files++;
		char text[16384];
		snprintf(text, sizeof(text), "%s" PRESET(""), file->text);
		const struct show *show = load(text);
		assert_int_equal(message_count(), 0);
		const struct device_profile *profile = show->devices.profiles;
		for (size_t i = 0; i < COUNT_OF(essentials); i++) {
			assert_true(
				!control_id_is_midi(&profile->bindings->control) || binds(profile, essentials[i]));
		}
		char *first = printed(show), *second = printed(load(first));
		assert_string_equal(first, second);
		free(first);
		free(second);
	}
	assert_int_equal(load(PRESET(""))->devices.profile_count, files);
}

TEST(all_twelve_profiles_match_by_name_or_type_and_work_at_once) {
	static const struct {
		const char *name, *profile;
		int channel, energy;
	} mixers[] = {{"nanoKONTROL2", "nanokontrol2", 1, 16}, {"MIDI Mix", "midimix", 1, 19},
		{"APC MINI", "apc_mini", 1, 48}, {"APC mini mk2", "apc_mini_mk2", 1, 48},
		{"Launch Control XL", "launch_control_xl", 9, 77}, {"X-TOUCH MINI", "x_touch_mini", 11, 1}};
	static const struct {
		const char *name, *controls, *profile;
		enum event_kind kind;
		int code, first, second;
	} dials[] = {
		{"Griffin PowerMate", "REL_DIAL BTN_0", "powermate", EVENT_RELATIVE, REL_DIAL, 40, 7},
		{"Surface Dial System Multi Axis", "REL_DIAL", "surface_dial", EVENT_RELATIVE, REL_DIAL,
			900, 900},
		{"Contour Design ShuttleXpress", "REL_DIAL", "shuttle", EVENT_RELATIVE, REL_DIAL, 250, 14},
		{"rotary@11", "ABS_X", "rotary_encoder", EVENT_ABSOLUTE, ABS_X, 0, 12},
		{"rotary@17", "REL_X", "rotary_encoder", EVENT_RELATIVE, REL_X, 6, 6},
		{"Pad", GAMEPAD, "gamepad", EVENT_ABSOLUTE, ABS_RY, 3, -100},
	};
	set_up(THREE_PRESETS);
	for (size_t i = 0; i < COUNT_OF(mixers); i++) {
		struct fake *fake = plug(fake_midi(mixers[i].name));
		assert_profile(fake, mixers[i].profile);
		fake->channel = mixers[i].channel;
		set("macro.energy", 0.5);
		cc(fake, mixers[i].energy, 0);
		cc(fake, mixers[i].energy, 127);
		assert_exactly(goal("macro.energy"), 1);
	}
	for (size_t i = 0; i < COUNT_OF(dials); i++) {
		struct fake *fake = plug(fake_evdev(dials[i].name, dials[i].controls));
		assert_profile(fake, dials[i].profile);
		assert_int_equal(interest(fake), INTEREST_GRAB);
		set("macro.energy", 0.5);
		emit(fake, dials[i].kind, dials[i].code, dials[i].first);
		assert_true(goal("macro.energy") < 0.99);
		emit(fake, dials[i].kind, dials[i].code, dials[i].second);
		assert_near(goal("macro.energy"), 1, 1e-9);
	}
	struct fake *knob = plug(fake_evdev("USB Audio", "KEY_VOLUMEUP KEY_VOLUMEDOWN KEY_MUTE"));
	hit(knob, KEY_VOLUMEDOWN);
	assert_near(goal("macro.energy"), 23.0 / 24, 1e-9);
}

TEST(ports_device_types_and_unknown_devices_are_told_apart) {
	set_up(THREE_PRESETS);
	struct fake *hui = fake_midi("Launch Control XL"), *notes = fake_midi("APC mini mk2");
	hui->device.port = "Launch Control XL HUI";
	notes->device.address = "24:1";
	assert_true(interest(hui) == INTEREST_NONE && interest(notes) == INTEREST_LISTEN);
	assert_profile(notes, "");
	assert_profile(fake_midi("Some synth"), "");
	assert_profile(fake_evdev("Combo", KEYBOARD " " MOUSE), "keyboard+mouse");
	assert_profile(fake_evdev("nanoKONTROL2", TOUCH), "touch_screen");
	assert_int_equal(interest(fake_evdev("Accelerometer", "ABS_X ABS_Y")), INTEREST_NONE);
	assert_int_equal(interest(fake_evdev("Power Button", "KEY_POWER")), INTEREST_NONE);
	assert_int_equal(interest(fake_evdev("Side keys", "KEY_POWER KEY_MUTE")), INTEREST_LISTEN);
}

TEST(a_playlist_turns_profiles_off_and_adds_its_own) {
	set_up(THREE_PRESETS
		"devices = { mouse = false; clone = { from = midimix; name = Fakai; };"
		"mine = { name = APC; controls = ( { midi = { note = 1; }; target = tap; } ); }; };");
	assert_int_equal(interest(fake_evdev("Mouse", MOUSE)), INTEREST_NONE);
	assert_profile(fake_midi("APC mini mk2"), "mine");
	hit(plug(fake_midi("Fakai 8")), 3);
	assert_true(view().held);
	set_up(THREE_PRESETS "devices = { built_in = false; keyboard = true; };");
	assert_profile(fake_midi("nanoKONTROL2"), "");
	assert_profile(fake_evdev("Combo", KEYBOARD " " MOUSE), "keyboard");
}

TEST(a_users_binding_wins_on_its_own_control_only_and_gets_the_led) {
	set_up(SHOW("{ midi = { cc = 44; }; target = freeze; },"
				"{ midi = { cc = 46; channel = 2; }; target = none; }"));
	struct fake *nano = plug(fake_midi("nanoKONTROL2"));
	cc(nano, 44, 127);
	cc(nano, 46, 127);
	step(FRAME);
	assert_true(fired[ACTION_FREEZE] == 1 && fired[ACTION_NEXT] == 0 && view().held);
	assert_int_equal(lit(nano, EVENT_MIDI_CC, 1, 44), 127);
}

TEST(the_nanokontrols_0_6_32_and_38_are_plain_controls) {
	set_up(SHOW("{ midi = { nrpn = 0; }; " ANGLE " }"));
	struct fake *nano = plug(fake_midi("nanoKONTROL2"));
	cc(nano, 0, 127);
	cc(nano, 0, 0);
	cc(nano, 32, 127);
	cc(nano, 6, 0);
	cc(nano, 6, 127);
	assert_true(goal("master.brightness") == 0 && fired[ACTION_ENTRY] == 1);
	assert_near(goal("picture.pointer_radius"), 1000, 1e-6);
	assert_exactly(goal("slime.sensor_angle"), 30);
}

TEST(only_changes_are_sent_and_all_again_after_a_replug) {
	set_up(THREE_PRESETS);
	struct fake *apc = plug(fake_midi("APC MINI"));
	play(0.1);
	static const int pads[][2] = {{56, 3}, {57, 2}, {58, 5}, {59, 0}};
	for (size_t i = 0; i < COUNT_OF(pads); i++) {
		assert_int_equal(lit(apc, EVENT_MIDI_NOTE, 1, pads[i][0]), pads[i][1]);
	}
	assert_int_equal(apc->sent_count, 80);
	apc->sent_count = 0;
	router_rebind(router, fixture_show);
	router_update_leds(router);
	assert_int_equal(apc->sent_count, 0);
	apc->rejects_output = true;
	hit(apc, 64);
	router_update_leds(router);
	apc->rejects_output = false;
	router_update_leds(router);
	assert_true(apc->sent_count == 1 && lit(apc, EVENT_MIDI_NOTE, 1, 64) == 1);

	unplug(apc);
	plug(apc)->sent_count = 0;
	router_update_leds(router);
	assert_true(apc->sent_count == 80 && lit(apc, EVENT_MIDI_NOTE, 1, 64) == 1);
	router_turn_off_leds(router);
	assert_true(lit(apc, EVENT_MIDI_NOTE, 1, 64) == 0 && lit(apc, EVENT_MIDI_NOTE, 1, 56) == 0);
}

TEST(each_devices_leds_get_its_own_messages) {
	set_up(THREE_PRESETS);
	struct fake *mk2 = plug(fake_midi("APC mini mk2")), *xl = plug(fake_midi("Launch Control XL"));
	struct fake *mix = plug(fake_midi("MIDI Mix"));
	struct fake *mate = plug(fake_evdev("Griffin PowerMate", "REL_DIAL"));
	set("macro.energy", 1);
	step(FRAME);
	assert_int_equal(lit(mk2, EVENT_MIDI_NOTE, 7, 56), 5);
	assert_int_equal(lit(mix, EVENT_MIDI_NOTE, 1, 1), 127);
	assert_int_equal(lit(mate, EVENT_MISC, 0, MSC_PULSELED), 255);
	assert_int_equal(lit(xl, EVENT_MIDI_NOTE, 9, 41), 15);
	xl->channel = 3;
	cc(xl, 13, 0);
	step(FRAME);
	assert_int_equal(lit(xl, EVENT_MIDI_NOTE, 3, 41), 15);
}

TEST(a_ring_follows_its_target_and_an_encoder_is_not_told_its_own_move) {
	set_up(THREE_PRESETS);
	struct fake *mini = plug(fake_midi("X-TOUCH MINI"));
	mini->channel = 11;
	step(FRAME);
	assert_true(lit(mini, EVENT_MIDI_CC, 1, 9) == 7 && lit(mini, EVENT_MIDI_CC, 11, 1) == 64);
	assert_int_equal(lit(mini, EVENT_MIDI_NOTE, 1, 0), 1);
	mini->sent_count = 0;
	cc(mini, 1, 127);
	step(FRAME);
	assert_true(lit(mini, EVENT_MIDI_CC, 1, 9) == 13 && lit(mini, EVENT_MIDI_CC, 11, 1) == -1);
	hit(mini, 0);
	step(FRAME);
	assert_true(goal("macro.energy") == 0.5 && lit(mini, EVENT_MIDI_CC, 11, 1) == 64);
}

TEST(a_touch_follows_the_displays_rotation_and_a_mouse_does_not) {
	static const double turns[][4] = {{0, 0.1, 0.3}, {90, 0.3, 0.9}, {180, 0.9, 0.7},
		{270, 0.7, 0.1}, {0, 0.9, 0.3, true}, {90, 0.7, 0.9, true}};
	for (size_t i = 0; i < COUNT_OF(turns); i++) {
		char text[1024];
		snprintf(text, sizeof(text), THREE_PRESETS "display = { rotate = %g; mirror = %g; };",
			turns[i][0], turns[i][3]);
		set_up(text);
		struct fake *panel = plug(fake_evdev("Panel", TOUCH)),
					*mouse = plug(fake_evdev("M", MOUSE));
		emit(panel, EVENT_ABSOLUTE, ABS_X, -80);
		emit(panel, EVENT_ABSOLUTE, ABS_Y, -40);
		emit(panel, EVENT_KEY, BTN_TOUCH, 1);
		emit(mouse, EVENT_RELATIVE, REL_X, 96);
		assert_near(goal("picture.pointer_x"), turns[i][1] + 0.05, 1e-9);
		assert_near(goal("picture.pointer_y"), turns[i][2], 1e-9);
		assert_near(settled("pointer_force"), 1, 1e-6);
	}
}

TEST(a_touch_follows_the_kernels_rotation_unless_the_playlist_gives_one) {
	for (int given = 0; given < 2; given++) {
		set_up(given ? THREE_PRESETS "display = { rotate = 0; };" : THREE_PRESETS);
		router_set_orientation(router, 90);
		struct fake *panel = plug(fake_evdev("Panel", TOUCH));
		emit(panel, EVENT_ABSOLUTE, ABS_X, -80);
		emit(panel, EVENT_ABSOLUTE, ABS_Y, -40);
		assert_near(goal("picture.pointer_y"), given ? 0.3 : 0.9, 1e-9);
	}
}

static int offered;

static bool menu_takes_b(void *data, const struct event *event) {
	(void)data;
	offered++;
	return event->code == KEY_B;
}

TEST(a_barred_device_plays_but_cannot_quit_save_learn_or_reach_the_menu) {
	set_up(THREE_PRESETS "visitors = { barred = true; trusted = [\"staff\"]; };");
	router_set_listener(router, (struct router_listener){.take_key = menu_takes_b});
	struct fake *kiosk = plug(fake_evdev("Kiosk", KEYBOARD));
	struct fake *staff = plug(fake_evdev("The Staff's", KEYBOARD));
	assert_true(interest(kiosk) == INTEREST_GRAB && interest(staff) == INTEREST_LISTEN);
	assert_true(router_is_barred(router, kiosk->slot) && !router_is_barred(router, staff->slot));
	struct target_ref tap = target("tap");
	router_learn(router, &tap);
	static const int keys[] = {KEY_ESC, KEY_Q, KEY_S, KEY_O, KEY_2, KEY_B};
	for (size_t i = 0; i < COUNT_OF(keys); i++) {
		hit(kiosk, keys[i]);
	}
	assert_int_equal(fired[ACTION_QUIT] + fired[ACTION_SAVE] + fired[ACTION_OVERLAY] + offered, 0);
	assert_true(fired[ACTION_ENTRY] == 1 && fired[ACTION_BLACKOUT] == 1 && router_learning(router));
	router_learn(router, NULL);
	for (size_t i = 0; i < COUNT_OF(keys); i++) {
		hit(staff, keys[i]);
	}
	assert_true(fired[ACTION_QUIT] == 2 && fired[ACTION_SAVE] == 1 && fired[ACTION_OVERLAY] == 1);
	assert_true(fired[ACTION_BLACKOUT] == 1 && offered == 12);
	unplug(kiosk);
	emit(staff, EVENT_LOST, 0, 0);
	unplug(staff);
	assert_int_equal(offered, 14);

	set_up(THREE_PRESETS "visitors = { barred = [\"arcade\", \"gamepad\"]; };");
	assert_exactly(fixture_show->visitors.idle, 60);
	assert_true(device_is_barred(fixture_show, &fake_evdev("Arcade box", "KEY_Q")->device));
	assert_true(device_is_barred(fixture_show, &fake_evdev("Xbox", GAMEPAD)->device));
	assert_false(device_is_barred(fixture_show, &fake_evdev("Dell", KEYBOARD)->device));
}

TEST(visitors_are_the_barred_devices_or_with_none_barred_all_but_the_trusted) {
	static const struct {
		const char *group;
		bool kiosk, staff;
	} cases[] = {
		{"", false, false},
		{"visitors = { idle = 0; };", false, false},
		{"visitors = { idle = 60; };", true, true},
		{"visitors = { trusted = [staff]; };", true, false},
		{"visitors = { barred = true; };", true, true},
		{"visitors = { barred = true; trusted = [staff]; };", true, false},
		{"visitors = { barred = [kiosk]; };", true, false},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		char text[1024];
		snprintf(text, sizeof(text), THREE_PRESETS "%s", cases[i].group);
		set_up(text);
		assert_int_equal(
			device_is_for_visitors(fixture_show, &fake_midi("Kiosk")->device), cases[i].kiosk);
		assert_int_equal(
			device_is_for_visitors(fixture_show, &fake_midi("Staff")->device), cases[i].staff);
	}
}

#define FACE_BUTTONS "BTN_SOUTH BTN_EAST BTN_NORTH BTN_WEST"

TEST(the_top_button_freezes_and_the_left_one_taps_on_every_gamepad) {
	/* What each kernel driver sends for those two. */
	static const struct {
		const char *name, *driver;
		int top, left;
	} pads[] = {
		{"Microsoft X-Box 360 pad", "xpad", BTN_Y, BTN_X},
		{"Logitech Gamepad F310", "xpad", BTN_Y, BTN_X},
		{"Xbox Wireless Controller", "microsoft", BTN_Y, BTN_X},
		{"Microsoft X-Box 360 pad 0", NULL, BTN_Y, BTN_X},
		{"Steam Controller", "hid-steam", BTN_Y, BTN_X},
		{"DualSense Wireless Controller", "playstation", BTN_NORTH, BTN_WEST},
		{"Nintendo Switch Pro Controller", "nintendo", BTN_NORTH, BTN_WEST},
	};
	for (size_t i = 0; i < COUNT_OF(pads); i++) {
		set_up(THREE_PRESETS);
		struct fake *pad = fake_evdev(pads[i].name, FACE_BUTTONS);
		pad->device.driver = pads[i].driver;
		assert_int_equal(interest(pad), INTEREST_GRAB);
		emit(plug(pad), EVENT_KEY, pads[i].top, 1);
		assert_true(control_state(control).frozen && fired[ACTION_TAP] == 0);
		hit(pad, pads[i].left);
		assert_true(control_state(control).frozen && fired[ACTION_TAP] == 1);
	}
}

TEST(a_binding_of_ones_own_means_the_code_that_the_pad_sends) {
	set_up(SHOW("{ evdev = BTN_X; target = next; }"));
	struct fake *pad = plug(fake_evdev("Microsoft X-Box 360 pad", FACE_BUTTONS));
	hit(pad, BTN_X);
	assert_true(fired[ACTION_NEXT] == 1 && fired[ACTION_TAP] + fired[ACTION_FREEZE] == 0);
	hit(pad, BTN_Y);
	assert_int_equal(fired[ACTION_FREEZE], 2);
}

static int draw(size_t count) {
	static uint64_t draws;
	return (int)(random_bits(1, draws++) % count);
}

TEST(nonsense_from_every_device_leaves_every_value_in_range) {
	static const char *const names[] = {
		"nanoKONTROL2", "X-TOUCH MINI", "APC MINI", "ShuttlePRO", "rotary@1", "Pad", "Panel"};
	static const char *const lessons[] = {"macro.glow", "slime.edges", "entry", "hold"};
	static const int extremes[] = {INT32_MIN, -1, 0, 1, 127, INT32_MAX};
	set_up(THREE_PRESETS "display = { rotate = 90; };");
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const char *controls = i == 6 ? TOUCH : GAMEPAD " REL_X REL_DIAL REL_WHEEL";
		plug(i < 3 ? fake_midi(names[i]) : fake_evdev(names[i], controls));
	}
	for (int i = 0; i < 100000; i++) {
		struct fake *fake = &fakes[draw(COUNT_OF(names))];
		bool midi = fake->device.kind == DEVICE_MIDI;
		fake->channel = midi ? 1 + 10 * draw(2) : 0;
		fake->min = extremes[draw(6)];
		fake->max = extremes[draw(6)];
		fake->flat = extremes[draw(6)];
		int kind = midi ? draw(EVENT_MIDI_CLOCK) : EVENT_KEY + draw(4);
		emit(fake, (enum event_kind)kind, draw(midi ? 128 : 20),
			midi ? draw(128) : extremes[draw(6)]);
		if (i % 200 == 0) {
			struct target_ref wanted = target(lessons[draw(COUNT_OF(lessons))]);
			router_learn(router, &wanted);
			step(FRAME);
			for (int macro = 0; macro < MACRO_COUNT; macro++) {
				assert_near(control_masters(control)->macros[macro], 0.5, 0.5);
			}
		}
	}
	assert_true(router_learned(router)->count > 0 && fired[ACTION_ENTRY] > 0);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_built_in_profile_is_valid_and_prints_the_same_again),
		cmocka_unit_test(all_twelve_profiles_match_by_name_or_type_and_work_at_once),
		cmocka_unit_test(ports_device_types_and_unknown_devices_are_told_apart),
		cmocka_unit_test(a_playlist_turns_profiles_off_and_adds_its_own),
		cmocka_unit_test(a_users_binding_wins_on_its_own_control_only_and_gets_the_led),
		cmocka_unit_test(the_nanokontrols_0_6_32_and_38_are_plain_controls),
		cmocka_unit_test(only_changes_are_sent_and_all_again_after_a_replug),
		cmocka_unit_test(each_devices_leds_get_its_own_messages),
		cmocka_unit_test(a_ring_follows_its_target_and_an_encoder_is_not_told_its_own_move),
		cmocka_unit_test(a_touch_follows_the_displays_rotation_and_a_mouse_does_not),
		cmocka_unit_test(a_touch_follows_the_kernels_rotation_unless_the_playlist_gives_one),
		cmocka_unit_test(a_barred_device_plays_but_cannot_quit_save_learn_or_reach_the_menu),
		cmocka_unit_test(visitors_are_the_barred_devices_or_with_none_barred_all_but_the_trusted),
		cmocka_unit_test(the_top_button_freezes_and_the_left_one_taps_on_every_gamepad),
		cmocka_unit_test(a_binding_of_ones_own_means_the_code_that_the_pad_sends),
		cmocka_unit_test(nonsense_from_every_device_leaves_every_value_in_range),
	};
	int failures = RUN_TESTS(tests);
	stop();
	return failures;
}
