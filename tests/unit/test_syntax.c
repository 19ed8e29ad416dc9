/* Punctuation, quotes, comments, includes and limits. Encodings are in tests/cli. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "show/limits.h"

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
		{PRESET("description = \"\";"), ""},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_string_equal(load(cases[i][0])->presets[0]->description, cases[i][1]);
	}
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
		{"playlist = ( \"mycelium\",, \"mycelium\" );", "nothing comes before this comma"},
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
	for (const char *number = "11345"; *number; number++, line = strchr(line, '\n') + 1) {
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
