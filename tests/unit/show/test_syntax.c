/* Punctuation, quotes, comments, includes and limits. Encodings are in tests/cli. */
#include "unit.h"

#include <libconfig.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "show/limits.h"
#include "show/load.h"

TEST(ways_of_typing_one_show_read_alike) {
	static const char *const texts[] = {
		"presets:{p:{system:\"slime\",speed:10,curl:-2.5}},playlist:(\"p\")",
		"presets = { p = { system = slime\n speed = 10\n curl = -2.5 } }\nplaylist = [p,]",
		"PRESETS = { P = { System = \"SLIME\"; Speed = 10; CURL = -2.5; }; }; Playlist = ( \"P\" "
		");",
		"presets = { p = { system = “slime”; speed = 10; curl = −2.5; }; }; playlist = ( „p“ );",
		"presets = { p = { system = \"slime”; speed = 10; curl = –2.5; }; }; playlist = ( ‘p’ );",
		"presets = { p = { system = 'slime'; \"speed\": \"10\"; curl = -2.5;; }; }; playlist = "
		"(«p»)",
		PRESET("speed\u00a0=\u200b10;\u3000curl = -2.5;"),
		PRESET("speed = 010; curl = -25e-1;") " # no line end follows",
		PRESET("speed = 0xA; /* a \" in\n a comment */ curl = -2.50; // and ' here\n"),
		PRESET("speed = 10L; curl = -2.5 deg/s;"),
		"presets = { p = { system = \"sl\"\n \"ime\"; speed = +10.; curl = -2.5; }; };" PLAYS_P,
	};
	char *expected = printed(load(PRESET("speed = 10; curl = -2.5;")));
	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		char *actual = printed(load(texts[i]));
		assert_string_equal(actual, expected);
		assert_string_equal(messages(), "");
		free(actual);
	}
	free(expected);
}

TEST(text_keeps_what_is_written_in_it) {
	static const char *const cases[][2] = {
		{PRESET("description = \"# // /* @include\";"), "# // /* @include"},
		{PRESET("description = \"the “best”, they say\";"), "the “best”, they say"},
		{PRESET("description = “a 12” disc”;"), "a 12” disc"},
		{PRESET("description = \"12”\";"), "12”"},
		{PRESET("description = ‘it’s Über’;"), "it’s Über"},
		{PRESET("description = \"a\\\"b\\\\c\\n\\x41\\q\\x00\";"), "a\"b\\c\nA\\q\\x00"},
		{PRESET("description = \"\\a\\b\\v\";"), "\a\b\v"},
		{PRESET("description = \"\";"), ""},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_string_equal(load(cases[i][0])->presets[0]->description, cases[i][1]);
	}
}

/* The cases follow lib/scanner.l of libconfig 1.5 to 1.8.2, and the grammar in its manual. */
TEST(every_spelling_that_libconfig_has_reads_as_the_plain_one) {
	static const char *const cases[][2] = {
		{PRESET("speed = 0b1010; curl = 0B11L; agents = 0b1111101000LL;"),
			PRESET("speed = 10; curl = 3; agents = 1000;")},
		{PRESET("speed = 0o12; curl = 0Q3; agents = 0q1750L; sensor_angle = 0O17;"),
			PRESET("speed = 10; curl = 3; agents = 1000; sensor_angle = 15;")},
		{PRESET("speed = 0X1eL; glow = .5; curl = -1.E+1;"),
			PRESET("speed = 30; glow = 0.5; curl = -10;")},
		{PRESET("") "display = { rotate = 90L; flash_limiter = fAlSe; };",
			PRESET("") "display = { rotate = 90; flash_limiter = false; };"},
		{PRESET("") "display = { rotate = 0o132; flash_limiter = 0b0; };",
			PRESET("") "display = { rotate = 90; flash_limiter = false; };"},
		{PRESET("speed=10curl:5glow=.5exposure=1e0agents=0x10Lsensor_angle\n=3"),
			PRESET("speed=10; curl=5; glow=0.5; exposure=1; agents=16; sensor_angle=3;")},
		{"playlist = ( \"myc\" /* , */ \"el\" // ,\n \"ium\", \"du\"\"sk\" );",
			"playlist = ( mycelium, dusk );"},
		{PRESET("palette = [\"#00\" \"0010\", \"#\"\n\"ffd080\"];"),
			PRESET("palette = [\"#000010\", \"#ffd080\"];")},
		{PRESET("") "hours = { mon = 10am-1:30pm; };",
			PRESET("") "hours = { mon = \"10:00-13:30\"; };"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		char *expected = printed(load(cases[i][1]));
		char *actual = printed(load(cases[i][0]));
		assert_string_equal(actual, expected);
		assert_string_equal(messages(), "");
		free(actual);
		free(expected);
	}
	assert_string_equal(
		load("presets = { *a* = { system = \"slime\"; }; }; playlist = ( \"*a*\" );")
			->presets[0]
			->name,
		"*a*");
	assert_refusals(&(struct refusal){PRESET("speed = 0b12;"), "is not a plain number"}, 1);
}

TEST(what_libconfig_allows_but_looks_like_a_slip_is_read_and_warned_of) {
	assert_int_equal(load("playlist = ( \"dusk\",, \"shoal\",, );")->entry_count, 2);
	assert_reported("show.cfg:1: warning: nothing comes before this comma");
	const struct show *show = load(PRESET("palette = [\"#000010\", #ff0000, gone\n\"#ffd080\"];"));
	assert_int_equal(show->presets[0]->assets.palette.count, 2);
	assert_reported("show.cfg:1: warning: # starts a comment");
}

/* libconfig itself is the reference, for strings made of all that could be taken for syntax. */
TEST(any_string_is_what_libconfig_makes_of_it) {
	static const char *const scraps[] = {"a", " ", "\n", "\n\n", "\t", "”", "»", "“", "’", ",", ";",
		")", "}", "#", "#ffd080", "//", "/*", "*/", "\\\"", "\\\\", "\\n", "\\X41", "\\x7e", "\\q",
		"\n@include ", "\" \"", "\"\n# \"\n\""};
	for (uint64_t seed = 0; seed < 400 / SWEEP_STRIDE; seed++) {
		char string[128] = "", *end = string, text[256];
		for (uint64_t i = 0; i <= seed % 6; i++) {
			end = stpcpy(end, scraps[random_bits(seed, i) % COUNT_OF(scraps)]);
		}
		snprintf(text, sizeof(text), PRESET("description = \"%s\";\nspeed = 7;"), string);
		config_t config;
		config_init(&config);
		const char *expected = NULL;
		assert_true(config_read_string(&config, text) &&
			config_lookup_string(&config, "presets.p.description", &expected));
		const struct preset *preset = load(text)->presets[0];
		assert_string_equal(preset->description, expected);
		assert_exactly(value_of(preset, "speed"), 7);
		config_destroy(&config);
	}
}

TEST(a_string_of_several_lines_moves_no_blame) {
	write_file("long.cfg", "description = \"one\ntwo\";\nspeed = 0;");
	static const struct refusal refusals[] = {
		{PRESET("description = \"one\ntwo\";\nspeed = 0;"), "show.cfg:3: speed = 0 is out"},
		{PRESET("description = \"one\ntwo\";\nspeed =;"), "show.cfg:3: speed has no value"},
		{PRESET("edges = \"one\ntwo\";"), "show.cfg:1: edges cannot be"},
		{PRESET("\n@include \"long.cfg\"\n"), "long.cfg:3: speed = 0 is out"},
	};
	assert_refusals(refusals, COUNT_OF(refusals));
}

TEST(a_curled_quote_swallows_no_setting) {
	const struct preset *preset =
		load(PRESET("description = \"slow”;\nspeed = 7;\nedges = “walls\";"))->presets[0];
	assert_string_equal(preset->description, "slow");
	assert_exactly(value_of(preset, "speed"), 7);
}

TEST(each_mistake_is_named_once_with_its_line) {
	static const struct refusal refusals[] = {
		{"", "show.cfg:1: there is no playlist"},
		{PRESET("") "\n/* off\nfade = 1;", "show.cfg:2: this comment is never closed"},
		{PRESET("") "\n\n\"\nversion = 1;", "show.cfg:3: a quote on this line is never closed"},
		{"playlist = (\n\"mycelium,\n\"mycelium\");", "show.cfg:2: a quote on this line"},
		{"\nplaylist = (\n\"mycelium\";\nversion = 1;", "show.cfg:2: this ( is never closed"},
		{"presets = {\np = { system = \"slime\";\n};\n" PLAYS_P, "show.cfg:1: this { is never"},
		{"playlist = (\n\"mycelium\" ];", "show.cfg:2: this ] does not match the ( on line 1"},
		{PRESET("") "\n};", "show.cfg:2: this } closes nothing"},
		{"playlist = (\n\"mycelium\"\n\"mycelium\" );", "show.cfg:2: a comma is missing"},
		{"playlist = ( \"mycelium\"; \"mycelium\" );", "write a comma"},
		{"playlist = ( , \"mycelium\" );", "nothing comes before this comma"},
		{"presets = ( p = { system = slime } );" PLAYS_P, "put p = ... inside { }"},
		{"playlist ( \"mycelium\" );", "the = after \"playlist\" is missing"},
		{"playlist = \"mycelium\";", "playlist must be a list, not a single value"},
		{PRESET("speed =\nsensor_angle = 3;"), "show.cfg:1: speed has no value"},
		{PRESET("speed == 3;"), "speed has no value"},
		{PRESET("speed = 3;\nSPEED = 4;"), "show.cfg:2: \"SPEED\" is already set at show.cfg:1"},
		{PRESET("sensor angle = 3;"), "write sensor_angle"},
		{PRESET("palette = [#000010, #ffd080];\n"), "put a colour in quotes, as in \"#000010\""},
		{PRESET("") "playback.fade = 1;", "as in playback = { fade = ...; };"},
		{PRESET("") "palettes = { 2tone = \"#000000,#ffffff\"; };", "\"2tone\" cannot be a name"},
		{PRESET("") "palettes = { true = \"#000000,#ffffff\"; };", "\"true\" cannot be a name"},
		{PRESET("") "\nremember;", "show.cfg:2: \"remember\" is not a setting"},
		{PRESET("") "= 3;", "a name should come before this ="},
		{"{\\rtf1\\ansi playlist}", "rich text"},
		{"\n\x01", "show.cfg:2: the byte 0x01 is not text"},
		{"version = 2; future = 1;", "version 2 needs a newer Throng"},
	};
	assert_refusals(refusals, COUNT_OF(refusals));
}

TEST(a_comment_that_swallows_settings_is_warned_of) {
	load(PRESET("/* slow\nspeed = 3; /* fast */"));
	assert_reported("show.cfg:1: warning: this comment runs on");
}

TEST(errors_come_all_at_once_in_the_order_of_their_lines) {
	assert_null(try_load("playlist = ( \"nowhere\"\n"
						 "  \"p\" );\n"
						 "display = { rotate = 45; };\n"
						 "presets = { p = { system = \"slime\"; speed = 1; speed = 2;\n"
						 "  edges = 3; }; };\n",
		(struct show_request){0}));
	const char *line = messages();
	for (const char *number = "1345"; *number; number++, line = strchr(line, '\n') + 1) {
		assert_int_equal(line[strlen("show.cfg:")], *number);
	}
	assert_string_equal(line, "");
}

TEST(messages_hold_no_control_characters) {
	assert_null(try_load("playlist = ( \"\\x1b[2J\\x07\\xff\" );", (struct show_request){0}));
	assert_reported("unknown preset \"?[2J??\"");
}

TEST(includes_are_relative_to_their_file_and_keep_their_lines) {
	mkdir("parts", 0700);
	write_file("parts/outer.cfg", "presets = {\n@include \"inner.cfg\"\n};");
	write_file("parts/inner.cfg", "p = { system = \"slime\"; speed = 7; }; # end");
	const char *text = "@include \"parts/outer.cfg\"\n" PLAYS_P;
	assert_exactly(value_of(load(text)->presets[0], "speed"), 7);

	write_file("parts/inner.cfg", "\n\np = { system = \"slime\"; speed = 0; };");
	assert_null(
		try_load("@include \"parts/outer.cfg\"\nplaylist = (\n\"q\" );", (struct show_request){0}));
	assert_reported("parts/inner.cfg:3: speed = 0");
	assert_reported("show.cfg:3: unknown preset \"q\"");
}

TEST(bad_includes_are_ordinary_errors) {
	mkfifo("pipe", 0600);
	write_file("back.cfg", "\n@include \"./show.cfg\"");
	static const struct refusal refusals[] = {
		{"@include \".\"", "it is a folder"},
		{"@include \"pipe\"", "it is not a regular file"},
		{"\n@include \"absent.cfg\"", "show.cfg:2: cannot include \"absent.cfg\""},
		{"@include more.cfg", "needs a file in quotes"},
		{"@include \"back.cfg\"", "back.cfg:2: \"./show.cfg\" ends up including itself"},
	};
	assert_refusals(refusals, COUNT_OF(refusals));
}

/* `item` is a format that may use its index. The caller frees the result. */
static char *repeated(const char *head, const char *item, int count, const char *tail) {
	char *text;
	size_t size;
	FILE *file = open_memstream(&text, &size);
	fputs(head, file);
	for (int i = 0; i < count; i++) {
		fprintf(file, item, i);
	}
	fputs(tail, file);
	fclose(file);
	return text;
}

TEST(each_limit_is_reached_and_not_passed) {
	write_file("empty.cfg", "");
	static const struct {
		const char *head, *item, *tail;
		int limit;
		const char *message;
	} limits[] = {
		{"playlist = (", "\"mycelium\",", ");", LIMIT_ENTRIES, "entries are too many"},
		{"playlist = (\"p0\"); presets = {", "p%d = { system = \"slime\"; };", "};",
			LIMIT_DEFINITIONS, "too many settings in one group"},
		{PRESET("") "schedule = ( { days = sat; playlist = (", "p,", "); } );", LIMIT_ENTRIES - 1,
			"entries are too many"},
		{PRESET("") "hours = { closed = [", "\"May 1\",", "]; };", LIMIT_DATES, "too many dates"},
		{PRESET("") "hours = [", "\"10-11\",", "];", LIMIT_SPANS, "too many spans"},
		{PRESET("") "schedule = (", "{ days = sat; " PLAYS_P " },", ");", LIMIT_PROGRAMMES,
			"scheduled playlists are too many"},
		{PRESET("") "controls = (", "{ evdev = \"KEY_A\"; target = \"next\"; },", ");",
			LIMIT_BINDINGS, "controls are too many"},
		{PRESET("") "palettes = { a = [", "\"#%06x\",", "]; };", LIMIT_STOPS, "a palette has 2 to"},
		{PRESET("") "display = { card = \"", "x", "\"; };", LIMIT_STRING, "too long"},
		{PRESET("") "palettes = { ", "x", " = \"#000000,#ffffff\"; };", LIMIT_NAME,
			"cannot be a name"},
		{PRESET(""), "\n@include \"empty.cfg\"", "", LIMIT_INCLUDES, "too many includes"},
	};
	for (size_t i = 0; i < COUNT_OF(limits); i++) {
		char *at = repeated(limits[i].head, limits[i].item, limits[i].limit, limits[i].tail);
		char *past = repeated(limits[i].head, limits[i].item, limits[i].limit + 1, limits[i].tail);
		load(at);
		assert_refusals(&(struct refusal){past, limits[i].message}, 1);
		free(at);
		free(past);
	}
}

TEST(the_longest_line_of_inheritance_is_followed) {
	char *text;
	size_t size;
	FILE *file = open_memstream(&text, &size);
	fputs("playlist = ( p1 ); presets = {", file);
	for (int i = 1; i < LIMIT_DEFINITIONS; i++) {
		fprintf(file, "p%d = { from = p%d; };", i, i + 1);
	}
	fprintf(file, "p%d = { system = slime; speed = 7; }; };", LIMIT_DEFINITIONS);
	fclose(file);
	assert_exactly(value_of(load(text)->presets[0], "speed"), 7);
	free(text);
}

TEST(floods_are_refused) {
	char *deep = repeated("playlist = ", "(", 100000, "");
	char *signs = repeated("", ";", LIMIT_TOKENS + 1, "");
	struct refusal refusals[] = {{deep, "nested more than"}, {signs, "words and signs"}};
	assert_refusals(refusals, COUNT_OF(refusals));
	free(deep);
	free(signs);

	assert_null(try_load(NULL, (struct show_request){.path = "/dev/zero"}));
	assert_reported("/dev/zero: too large");

	char *wrong = repeated("playlist = (", "\"absent%d\",\n", 5000, ");");
	assert_null(try_load(wrong, (struct show_request){0}));
	assert_int_equal(message_count(), LIMIT_MESSAGES + 1);
	assert_reported("stopped at 100 errors");
	free(wrong);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(ways_of_typing_one_show_read_alike),
		cmocka_unit_test(text_keeps_what_is_written_in_it),
		cmocka_unit_test(every_spelling_that_libconfig_has_reads_as_the_plain_one),
		cmocka_unit_test(what_libconfig_allows_but_looks_like_a_slip_is_read_and_warned_of),
		cmocka_unit_test(any_string_is_what_libconfig_makes_of_it),
		cmocka_unit_test(a_string_of_several_lines_moves_no_blame),
		cmocka_unit_test(a_curled_quote_swallows_no_setting),
		cmocka_unit_test(each_mistake_is_named_once_with_its_line),
		cmocka_unit_test(a_comment_that_swallows_settings_is_warned_of),
		cmocka_unit_test(errors_come_all_at_once_in_the_order_of_their_lines),
		cmocka_unit_test(messages_hold_no_control_characters),
		cmocka_unit_test(includes_are_relative_to_their_file_and_keep_their_lines),
		cmocka_unit_test(bad_includes_are_ordinary_errors),
		cmocka_unit_test(each_limit_is_reached_and_not_passed),
		cmocka_unit_test(the_longest_line_of_inheritance_is_followed),
		cmocka_unit_test(floods_are_refused),
	};
	return RUN_TESTS(tests);
}
