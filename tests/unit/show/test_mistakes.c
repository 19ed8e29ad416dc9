/* What libconfig alone would misread or not explain, and reading on past a mistake. */
#include "show/load.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#define DAMAGED_FILES 400

TEST(what_libconfig_misreads_or_refuses_is_read_as_meant) {
	static const struct {
		const char *text, *param;
		double value;
	} cases[] = {
		{PRESET("glow = 1;"), "glow", 1},
		{PRESET("agents = 010;"), "agents", 10},
		{PRESET("agents = 08;"), "agents", 8},
		{PRESET("warmup = 30s;"), "warmup", 30},
		{"\ufeff" PRESET("speed\u00a0= “9”;") "# no line end", "speed", 9},
		{PRESET("sen\u00adsor_\u200bangle = 3\u200e0;"), "sensor_angle", 30},
		{PRESET("curl = \" –2.5\u00a0\";"), "curl", -2.5},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_exactly(value_of(load(cases[i].text)->presets[0], cases[i].param), cases[i].value);
	}
	const struct preset *preset = load("presets = { p = { system = boids; obstacles = ( { circle = "
									   "[0, 0.5, 1,]; }, ); } }" PLAYS_P)
									  ->presets[0];
	assert_exactly(preset->assets.shapes[0].y, 0.5);
	assert_int_equal(load(PRESET("") "display = { rotate = 090.0; };")->display.rotate, 90);
	assert_false(load(PRESET("") "display = { flash_limiter = yes; };")->display.allow_flashes);
}

TEST(what_libconfig_would_silently_change_is_refused) {
	static const struct refusal refusals[] = {
		{PRESET("agents = 1.9;"), "is not a whole number"},
		{PRESET("agents = 4294967297;"), "out of range; write a whole number from 1 to"},
		{PRESET("speed = 1e999;"), "out of range; write a number from"},
		{PRESET("glow = 0,5;"), "decimal comma; write 0.5"},
		{PRESET("") "playback = { duration = 2min; };", "has a unit that it cannot take"},
		{PRESET("") "\n/* playback = { fade = 1; };", "show.cfg:2: this comment is never closed"},
		{PRESET("") "\n\" playback = { fade = 1; };", "show.cfg:2: a quote on this line"},
		{PRESET("") "\n@include \"/\"", "show.cfg:2: cannot include \"/\": it is a folder"},
	};
	assert_refusals(refusals, COUNT_OF(refusals));
}

TEST(pasted_names_are_read_as_they_look) {
	const struct show *show = load(
		"display = { connector = \"HDMI–A–1 \"; mode = \"1920×1080\"; };"
		"presets = { a-b = { from = \"\u200bshoal\"; palette = [\"#000010 \", \"#ffd080\"]; } };"
		"playlist = ( \" a—b\u00a0\" );");
	assert_string_equal(show->display.connector, "HDMI-A-1");
	assert_int_equal(show->display.height, 1080);
	assert_string_equal(show->presets[0]->name, "a-b");
}

static const char sound[] =
	"display = { connector = \"HDMI-A-1\"; mode = \"1920x1080@60\"; };\n"
	"playback = {\n"
	"  order = \"shuffle\";\n"
	"};\n"
	"presets = {\n"
	"  web = { from = \"mycelium\"; palette = [\"#000010\", \"#ffd080\"]; };\n"
	"  plain = {\n"
	"    system = \"boids\";\n"
	"    description = \"Few, plain; fish\";\n"
	"  };\n"
	"};\n"
	"playlist = (\n"
	"  \"web\",\n"
	"  { preset = \"plain\"; duration = 60; },\n"
	"  \"dusk\"\n"
	");\n"
	"controls = (\n"
	"  { midi = { cc = 16; }; target = \"slime.speed\"; range = [5, 90]; }\n"
	");\n"
	"version = 0;\n";
#define LAST_MISTAKE "show.cfg:20: version = 0 is out of range"

static int line_of(const char *at) {
	int line = 1;
	for (const char *c = sound; c < at; c++) {
		line += *c == '\n';
	}
	return line;
}

/* The line that a mistake is laid to: its own, or for a bracket the one where it opens. */
static int blamed_line(const char *at) {
	if (!strchr(")]}", *at)) {
		return line_of(at);
	}
	for (int depth = 1; depth > 0;) {
		at--;
		depth += (strchr(")]}", *at) != NULL) - (strchr("([{", *at) != NULL);
	}
	return line_of(at);
}

static void assert_blamed(const char *text, int line) {
	char prefix[32];
	snprintf(prefix, sizeof(prefix), "show.cfg:%d: ", line);
	if (!strstr(messages(), prefix) || !strstr(messages(), LAST_MISTAKE)) {
		fail_msg("%s\nexpected line %d and the last:\n%s", text, line, messages());
	}
}

TEST(any_missing_quote_or_bracket_is_laid_to_its_line_and_hides_nothing) {
	for (const char *at = strpbrk(sound, "\"{}()[]="); at; at = strpbrk(at + 1, "\"{}()[]=")) {
		if (line_of(at) == 20) {
			break;
		}
		char text[sizeof(sound)];
		memcpy(text, sound, sizeof(sound));
		text[at - sound] = ' ';
		assert_null(try_load(text, (struct show_request){0}));
		assert_blamed(text, blamed_line(at));
		if (message_count() != 2) {
			fail_msg("%s\nreported more than the two:\n%s", text, messages());
		}
	}
}

TEST(several_syntax_errors_come_at_once) {
	for (uint64_t seed = 0; seed < DAMAGED_FILES; seed++) {
		char text[sizeof(sound)];
		memcpy(text, sound, sizeof(sound));
		bool blamed[21] = {[20] = true};
		for (uint64_t i = 0; i < 4; i++) {
			const char *from = sound + random_bits(seed, i) % strlen(sound);
			const char *at = strpbrk(from, i == 0 ? "})]" : "\"=");
			if (at && !blamed[blamed_line(at)] && !blamed[line_of(at)]) {
				blamed[blamed_line(at)] = true;
				text[at - sound] = ' ';
			}
		}
		assert_null(try_load(text, (struct show_request){0}));
		for (int line = 1; line <= 20; line++) {
			if (blamed[line]) {
				assert_blamed(text, line);
			}
		}
	}
}

TEST(what_a_lost_include_would_define_is_not_missed) {
	assert_null(try_load("@include \"absent.cfg\"\nplaylist = ( \"theirs\" );\nplayback = 3;",
		(struct show_request){0}));
	assert_reported("show.cfg:1: cannot include");
	assert_reported("show.cfg:3: playback must be a group");
	assert_int_equal(message_count(), 2);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(what_libconfig_misreads_or_refuses_is_read_as_meant),
		cmocka_unit_test(what_libconfig_would_silently_change_is_refused),
		cmocka_unit_test(pasted_names_are_read_as_they_look),
		cmocka_unit_test(any_missing_quote_or_bracket_is_laid_to_its_line_and_hides_nothing),
		cmocka_unit_test(several_syntax_errors_come_at_once),
		cmocka_unit_test(what_a_lost_include_would_define_is_not_missed),
	};
	return RUN_TESTS(tests);
}
