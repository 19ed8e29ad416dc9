/* The syntax of controls, devices and visitors. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "show/devices.h"

#define CONTROL(settings) PRESET("") "controls = ( { " settings " } );"
#define LED(settings) PRESET("") "devices = { a = { lamps = ( { " settings " } ); }; };"
#define CC "midi = { cc = 1; };"
#define NOTE "midi = { note = 1; };"
#define GLOW "target = \"macro.glow\";"

TEST(every_option_is_printed_and_reads_back_the_same) {
	static const char *const lines[] = {
		"{ midi = { cc14 = 3; channel = 2; }; device = \"a \\\"b\\\"\"; " GLOW " range = [0.1, 1]; "
		"curve = \"log\"; invert = true; takeover = \"scaled\"; dead_zone = 0.25; }",
		"{ midi = { nrpn = 16383; }; " GLOW " range = [0, 1]; takeover = \"pickup\"; }",
		"{ midi = { pitch_bend = true; }; target = \"next\"; }",
		"{ midi = { aftertouch = true; }; target = \"freeze\"; button = \"momentary\"; }",
		"{ midi = { aftertouch = 0; }; target = \"tap\"; }",
		"{ midi = { program = true; }; target = \"entry\"; }",
		"{ midi = { program = 1; }; target = \"preset.dusk\"; }",
		"{ " CC " target = \"cue\"; encoding = \"offset_16\"; steps = 2; }",
		"{ " NOTE " " GLOW " range = [0, 1]; button = \"velocity\"; }",
		"{ evdev = \"KEY#266\"; " GLOW " range = [0, 1]; steps = 9; button = \"down\"; }",
	};
	for (size_t i = 0; i < COUNT_OF(lines); i++) {
		char text[1024];
		snprintf(text, sizeof(text), PRESET("") "controls = ( %s );", lines[i]);
		char *canonical = printed(load(text));
		assert_non_null(strstr(canonical, lines[i]));
		free(canonical);
	}
}

TEST(devices_and_visitors_survive_printing) {
	char *first = printed(load(PRESET("") "visitors = { idle = 2.5; barred = Pad; trusted = [X]; };"
										  "devices = { built_in = false; gamepad = true;"
										  "a = { from = apc_mini_mk2; takeover = jump; }; };"));
	const struct show *show = load(first);
	const struct devices_config *devices = &show->devices;
	assert_true(show->visitors.idle == 2.5 && devices->profile_count == 2);
	assert_string_equal(show->visitors.barred.parts[0], "Pad");
	assert_true(devices->profiles->port == 0 && devices->profiles->led_count == 80);
	assert_int_equal(devices->profiles->bindings->takeover, TAKEOVER_JUMP);
	char *second = printed(show);
	assert_string_equal(first, second);
	free(first);
	free(second);
}

TEST(a_count_makes_a_row) {
	const struct show *show = load(CONTROL(NOTE "target = \"entry.3\"; count = 4;"));
	assert_int_equal(show->binding_count, 4);
	assert_true(show->bindings[3].control.code == 4 && show->bindings[3].target.number == 6);
}

TEST(mistakes_are_refused) {
	static const struct refusal refusals[] = {
		{CONTROL("midi = { cc14 = 32; };" GLOW), "from 0 to 31"},
		{CONTROL("midi = { cc = 1; nrpn = 1; };" GLOW), "needs either cc or note"},
		{CONTROL("midi = { pitch_bend = 3; };" GLOW), "write pitch_bend = true"},
		{CONTROL("midi = { cc = true; };" GLOW), "is not a number"},
		{CONTROL("evdev = \"KEY#9999\";" GLOW), "unknown evdev control"},
		{CONTROL(CC GLOW "encoding = ofset;"), "did you mean \"offset\"?"},
		{CONTROL(CC GLOW "encoding = counter;"), "only for a REL_ or ABS_ code"},
		{CONTROL(NOTE GLOW "encoding = offset;"), "only for a cc"},
		{CONTROL(CC GLOW "curve = log;"), "stays above 0"},
		{CONTROL(CC GLOW "button = velocity;"), "only a note has a velocity"},
		{CONTROL(CC GLOW "encoding = offset; takeover = pickup;"), "remove takeover"},
		{CONTROL(CC GLOW "device = \"\";"), "this name is empty"},
		{CONTROL(CC GLOW "count = 2;"), "no 2 targets in a row"},
		{CONTROL(CC "target = \"entry.1\"; count = 128;"), "write at most 127"},
		{CONTROL(CC "target = \"mod.wobble.rate\";"), "no modulator \"wobble\""},
		{CONTROL(NOTE GLOW "invert = true;"), "has no direction"},
		{CONTROL(NOTE "target = next; button = momentary;"), "only hold, freeze and blackout"},
		{CONTROL(NOTE "target = entry;"), "write \"entry.1\""},
		{LED(NOTE "values = [1, 2];"), "4 values"},
		{LED(NOTE "ring = [0, 128];"), "from 0 to 127"},
		{LED(NOTE "send = { nrpn = 1; };"), "lit by a cc or a note"},
		{LED("evdev = KEY_A;"), "LED_ or MSC_"},
		{PRESET("") "devices = { mose = false; };", "did you mean \"mouse\"?"},
		{PRESET("") "devices = { mouse = 7; };", "true or false"},
		{PRESET("") "devices = { a = { from = midimox; }; };", "did you mean \"midimix\"?"},
		{PRESET("") "devices = ( mouse );", "must be a group"},
		{PRESET("") "visitors = { idle = -1; };", "out of range"},
		{PRESET("") "visitors = { bared = true; };", "did you mean \"barred\"?"},
		{PRESET("") "visitors = { barred = { }; };", "must be a single value"},
	};
	assert_refusals(refusals, COUNT_OF(refusals));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_option_is_printed_and_reads_back_the_same),
		cmocka_unit_test(devices_and_visitors_survive_printing),
		cmocka_unit_test(a_count_makes_a_row),
		cmocka_unit_test(mistakes_are_refused),
	};
	return RUN_TESTS(tests);
}
