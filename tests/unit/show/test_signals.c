/* Reading and printing `tempo`, `audio` and `modulators`. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "show/signals.h"

#define MODULATORS(list) PRESET("") "modulators = ( " list " );"
#define GLOW "target = \"macro.glow\";"

TEST(the_canonical_form_loads_the_same) {
	char *first = printed(load(
		MODULATORS("{ name = Slow; source = walk; rate = 0.013; phase = 0.25; " GLOW " },"
				   "{ source = saw; bars = 2; target = \"slime.sensor_angle\"; range = [60, 5]; },"
				   "{ name = e; source = envelope; hold = 2; target = \"mod.slow.rate\"; },"
				   "{ source = beat; target = \"mod.e.trigger\"; depth = 0.5; },"
				   "{ source = onset; gap = 3; threshold = 0.5; target = \"preset.shoal\"; },"
				   "{ source = mid; amount = -0.5; " GLOW " }") //
		"tempo = { bpm = 99.5; beats_a_bar = 3; changes = bar; midi_clock = false; };"
		"audio = { device = \"file:'a \\\"b\\\"',raw\"; react = false; };"));
	assert_non_null(strstr(first, "range = [60, 5]; depth = 1; beats = 6; phase = 0; }"));
	const struct show *show = load(first);
	assert_string_equal(show->signals.device, "file:'a \"b\"',raw");
	assert_exactly(signals_find(&show->signals, "slow")->rate, 0.013);
	char *second = printed(show);
	assert_string_equal(first, second);
	free(first);
	free(second);
}

TEST(the_built_in_reaction_gives_way_to_a_written_one) {
	const struct signals_config *signals = &load(MODULATORS("{ source = saw; " GLOW " }"))->signals;
	assert_null(signals->device);
	assert_non_null(signals_find(signals, "audio_energy"));
	signals = &load(MODULATORS("{ source = treble; " GLOW " }") "audio = {};")->signals;
	assert_string_equal(signals->device, "default");
	assert_int_equal(signals->modulator_count, 1);
}

TEST(mistakes_are_explained) {
	static const struct refusal refusals[] = {
		{PRESET("") "tempo = 120;", "write tempo = { bpm = 120; };"},
		{PRESET("") "tempo = { bpm = 0; };", "from 20 to 400"},
		{PRESET("") "tempo = { changes = bars; };", "did you mean \"bar\""},
		{PRESET("") "audio = { device = \"\"; };", "arecord -L"},
		{PRESET("") "audio = { devise = a; };", "did you mean \"device\""},
		{MODULATORS("sine"), "must be a group"},
		{MODULATORS("{ " GLOW " }"), "has no source"},
		{MODULATORS("{ source = sine; }"), "has no target"},
		{MODULATORS("{ source = sin; " GLOW " }"), "did you mean \"sine\""},
		{MODULATORS("{ source = sine; target = \"slime.agents\"; }"), "is fixed"},
		{MODULATORS("{ source = sine; target = next; }"), "cannot fire"},
		{MODULATORS("{ source = beat; target = quit; }"), "cannot fire quit"},
		{MODULATORS("{ source = beat; target = entry; }"), "needs a number"},
		{MODULATORS("{ source = beat; target = next; range = [0, 1]; }"), "firing an action"},
		{MODULATORS("{ source = bass; rate = 1; " GLOW " }"), "rate does not apply"},
		{MODULATORS("{ source = saw; rate = 1; bars = 1; " GLOW " }"), "both rate and bars"},
		{MODULATORS("{ source = saw; amount = 1; range = [0, 1]; " GLOW " }"), "both amount"},
		{MODULATORS("{ source = saw; range = [0, 2]; " GLOW " }"), "out of range"},
		{MODULATORS("{ source = saw; beats = 0; " GLOW " }"), "out of range"},
		{MODULATORS("{ source = envelope; " GLOW " }"), "add name"},
		{MODULATORS("{ name = \"a.b\"; source = saw; " GLOW " }"), "cannot be named"},
		{MODULATORS("{ name = a; source = saw; " GLOW " }, { name = A; source = saw; " GLOW " }"),
			"two modulators"},
		{MODULATORS("{ source = saw; target = \"mod.x.rate\"; }"), "no modulator is named \"x\""},
		{MODULATORS("{ name = a; source = beat; target = \"mod.a.trigger\"; }"), "itself"},
	};
	assert_refusals(refusals, COUNT_OF(refusals));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_canonical_form_loads_the_same),
		cmocka_unit_test(the_built_in_reaction_gives_way_to_a_written_one),
		cmocka_unit_test(mistakes_are_explained),
	};
	return RUN_TESTS(tests);
}
