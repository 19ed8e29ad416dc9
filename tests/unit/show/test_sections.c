/* display, playback, playlist, controls and osc. */
#include "show/load.h"
#include "show/values/mode.h"
#include "unit.h"

#include <linux/input-event-codes.h>

#define CONTROL(settings) PRESET("") "controls = ( { " settings " } );"

TEST(the_display_is_read) {
	struct display_config display =
		load(PRESET("") "display = { card = /dev/dri/card1; connector = \"hdmi-a-2\";"
						"mode = \"1920X1080@59.94Hz\"; rotate = 270;"
						"rgb_range = Limited; flash_limiter = false; };")
			->display;
	assert_string_equal(display.card, "/dev/dri/card1");
	assert_string_equal(display.connector, "HDMI-A-2");
	assert_true(display.width == 1920 && display.height == 1080 && display.refresh == 59.94);
	assert_int_equal(display.rotate, 270);
	assert_true(display.rgb_range == RGB_RANGE_LIMITED && display.allow_flashes);

	display = load(PRESET(""))->display;
	assert_true(!display.card && !display.connector && !display.width && !display.rotate);
	assert_true(display.rgb_range == RGB_RANGE_AUTO && !display.allow_flashes);
}

TEST(malformed_modes_change_nothing) {
	static const char *const modes[] = {"", "1080p", "1920", "1920x", "x1080", "0x1080", "1920x0",
		"-1x5", "1920x1080@", "1920x1080@0", "1920x1080@nan", "1920x1080@1e9", "1920x1080i",
		"4294969216x1080", " 1920x1080"};
	for (size_t i = 0; i < COUNT_OF(modes); i++) {
		struct display_config display = {0};
		assert_false(show_parse_mode(modes[i], &display));
		assert_int_equal(display.width, 0);
	}
}

static void assert_entry(
	const struct show_entry *entry, double duration, double fade, enum transition transition) {
	assert_int_equal(entry->duration, seconds_to_ns(duration));
	assert_int_equal(entry->fade, seconds_to_ns(fade));
	assert_int_equal(entry->transition, transition);
}

TEST(entries_take_their_timing_from_playback) {
	const struct show *show = load(PRESET(""));
	assert_false(show->shuffle);
	assert_entry(&show->entries[0], 120, 8, TRANSITION_CROSSFADE);

	show = load("playback = { order = \"shuffle\"; duration = 30; fade = 10; transition = morph };"
				"playlist = ( \"mycelium\","
				"  { preset = \"mycelium\"; duration = 0.5; fade = 0; transition = \"black\"; },"
				"  { preset = \"mycelium\"; duration = 6; } );");
	assert_true(show->shuffle);
	assert_int_equal(show->preset_count, 1);
	assert_entry(&show->entries[0], 30, 10, TRANSITION_MORPH);
	assert_entry(&show->entries[1], 0.5, 0, TRANSITION_BLACK);
	assert_entry(&show->entries[2], 6, 3, TRANSITION_MORPH);
}

TEST(bad_sections_are_refused) {
	static const struct refusal refusals[] = {
		{PRESET("") "playbak = { };", "did you mean \"playback\"?"},
		{PRESET("") "display = { rotate = 45; };", "write 0, 90, 180 or 270"},
		{PRESET("") "display = { rgb_range = tv; };", "write auto, full or limited"},
		{PRESET("") "display = { mode = \"1080p\"; };", "\"1080p\" is not a mode"},
		{PRESET("") "display = { conector = \"\"; };", "in display; did you mean \"connector\"?"},
		{PRESET("") "playback = { order = \"random\"; };", "write sequential or shuffle"},
		{PRESET("") "playback = { duration = 0; };", "out of range"},
		{PRESET("") "playback = { fade = -1; };", "out of range"},
		{PRESET("") "playback = { duration = 5; fade = 6; };", "longer than the duration of 5 s"},
		{PRESET("") "playback = { transition = \"disolve\"; };", "did you mean \"dissolve\"?"},
		{PRESET("") "osc = { port = 70000; };", "port = 70000 is out of range"},
		{"playlist = ( );", "the playlist is empty"},
		{"playlist = ( { duration = 3; } );", "this entry names no preset"},
		{"playlist = ( { prest = \"mycelium\"; } );", "did you mean \"preset\"?"},
		{"playlist = ( { preset = \"mycelium\"; fade = 121; } );", "longer than the duration"},
		{"playlist = ( ( \"mycelium\" ) );", "an item of playlist must be a single value"},
		{"playlist = (\n\"mycelium\",\n\"mycelum\"\n\n);", "show.cfg:3: unknown preset"},
	};
	for (size_t i = 0; i < COUNT_OF(refusals); i++) {
		assert_null(try_load(refusals[i].text, (struct show_request){0}));
		assert_reported(refusals[i].message);
	}
}

TEST(bindings_are_resolved) {
	const struct show *show = load(PRESET(
		"") "controls = ("
			"{ midi = { cc = 16; channel = 2; }; target = \"Slime.Sensor_Angle\"; range = [90, 5]; "
			"},"
			"{ evdev = \"rel_dial\"; target = \"picture.glow\"; },"
			"{ midi = { note = 0; }; target = \"hold\"; },"
			"{ evdev = \"BTN_A\"; target = \"slime.edges\"; range = [\"wrap\", \"walls\"]; } );");
	const struct binding *knob = &show->bindings[0], *dial = &show->bindings[1];
	assert_true(knob->control.kind == CONTROL_MIDI_CC && knob->control.code == 16);
	assert_int_equal(knob->control.channel, 2);
	assert_ptr_equal(knob->target.system, system_find("slime"));
	assert_int_equal(knob->target.index, index_of(show->presets[0], "sensor_angle"));
	assert_true(knob->from == 90 && knob->to == 5);

	assert_true(dial->control.kind == CONTROL_RELATIVE && dial->control.code == REL_DIAL);
	assert_true(!dial->target.system && dial->target.index == COMMON_glow && dial->steps == 100);
	assert_true(dial->from == dial->target.param->min && dial->to == dial->target.param->max);

	assert_true(show->bindings[2].target.kind == TARGET_ACTION &&
		show->bindings[2].target.index == ACTION_HOLD);
	assert_int_equal(show->bindings[3].control.code, BTN_SOUTH);
}

TEST(bad_bindings_are_refused) {
#define CC "midi = { cc = 1; };"
#define NEXT "target = \"next\";"
	static const struct refusal refusals[] = {
		{CONTROL(NEXT), "needs either midi or evdev"},
		{CONTROL(CC "evdev = \"KEY_A\";" NEXT), "needs either midi or evdev"},
		{CONTROL(CC), "has no target"},
		{CONTROL(CC "traget = \"next\";"), "did you mean \"target\"?"},
		{CONTROL("midi = { channel = 1; };" NEXT), "needs either cc or note"},
		{CONTROL("midi = { cc = 128; };" NEXT), "from 0 to 127"},
		{CONTROL("midi = { cc = 1; channel = 0; };" NEXT), "from 1 to 16"},
		{CONTROL("evdev = \"KEY_RIGTH\";" NEXT), "did you mean \"KEY_RIGHT\"?"},
		{CONTROL("evdev = \"space\";" NEXT), "did you mean \"KEY_SPACE\"?"},
		{CONTROL("evdev = \"LED_NUML\";" NEXT), "unknown evdev control"},
		{CONTROL(CC "target = \"nxt\";"), "did you mean \"next\"?"},
		{CONTROL(CC "target = \"sensor_angle\";"), "did you mean \"slime.sensor_angle\"?"},
		{CONTROL(CC "target = \"glow\";"), "did you mean \"picture.glow\"?"},
		{CONTROL(CC "target = \"slime.agents\";"), "slime.agents is fixed"},
		{CONTROL(CC "target = \"slime.food\";"), "slime.food is fixed"},
		{CONTROL(CC "target = \"picture.glow\"; range = [0, 99];"), "out of range"},
		{CONTROL(CC NEXT "range = [0, 1];"), "remove range"},
		{CONTROL(CC NEXT "steps = 5;"), "remove steps"},
	};
	assert_refusals(refusals, COUNT_OF(refusals));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_display_is_read),
		cmocka_unit_test(malformed_modes_change_nothing),
		cmocka_unit_test(entries_take_their_timing_from_playback),
		cmocka_unit_test(bad_sections_are_refused),
		cmocka_unit_test(bindings_are_resolved),
		cmocka_unit_test(bad_bindings_are_refused),
	};
	return RUN_TESTS(tests);
}
