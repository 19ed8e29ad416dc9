/* Changes to learned.cfg that leave the rest of its text as it was written. */
#include "unit.h"

#include <libconfig.h>
#include <linux/input-event-codes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "show/stored/learned_edit.h"

#define TAP "{ evdev = \"KEY_A\"; target = \"tap\"; }"
#define HOLD "{ evdev = \"KEY_B\"; target = \"hold\"; }"
#define NEXT "{ evdev = \"KEY_N\"; target = \"next\"; }"
#define BY_HAND "{evdev:\"KEY_C\";target=\"burst\"; /* }, */ device = \"a }, # b\";}"
#define MISSPELT "{ evdev = \"KEY_D\"; target = \"nxt\"; }"

static struct learned learned, reread;
static struct learned_edit edit;

static void ignore(void *data, bool is_error, const char *line) {
	(void)data;
	(void)is_error;
	(void)line;
}

static const struct reporter quiet = {.report = ignore};

static struct learned_change forget(const char *name) {
	struct learned_change change = {.kind = LEARNED_FORGET};
	assert_true(target_find(name, &change.binding.target));
	return change;
}

static struct learned_change add(int key, const char *name) {
	struct target_ref target = forget(name).binding.target;
	return (struct learned_change){LEARNED_ADD,
		binding_default((struct control_id){CONTROL_KEY, 0, key}, ENCODING_PLAIN, &target)};
}

/* Saves the new text, if there is one, and checks that it binds what the player is to play. */
static bool apply(struct learned_change change) {
	free(edit.text);
	bool done = learned_edit(&edit, &learned, LEARNED_FILE, &change, quiet);
	if (edit.text) {
		write_file(LEARNED_FILE, edit.text);
		assert_true(learned_load(&reread, LEARNED_FILE, quiet));
		assert_int_equal(reread.count, learned.count);
		for (size_t i = 0; i < learned.count; i++) {
			assert_true(binding_equal(&reread.bindings[i], &learned.bindings[i]));
		}
	}
	return done;
}

static void assert_edit(const char *before, struct learned_change change, const char *after) {
	write_file(LEARNED_FILE, before);
	assert_true(apply(change));
	assert_non_null(edit.text);
	assert_string_equal(edit.text, after);
}

TEST(comments_and_other_lines_stay_as_they_were_written) {
	static const char before[] = "# Für the plinth\ncontrols = (\n  " TAP ",\n  # Mine\n\t" BY_HAND
								 ",\n  " HOLD " // the red one\n); # The end";
	assert_edit(before, forget("tap"),
		"# Für the plinth\ncontrols = (\n  # Mine\n\t" BY_HAND ",\n  " HOLD
		" // the red one\n); # The end");
	assert_edit(before, forget("hold"),
		"# Für the plinth\ncontrols = (\n  " TAP ",\n  # Mine\n\t" BY_HAND
		"\n  // the red one\n); # The end");
	assert_edit(before, add(KEY_N, "next"),
		"# Für the plinth\ncontrols = (\n  " TAP ",\n  # Mine\n\t" BY_HAND ",\n  " HOLD
		", // the red one\n  " NEXT "\n); # The end");
	assert_edit(before, (struct learned_change){.kind = LEARNED_FORGET_ALL},
		"# Für the plinth\ncontrols = (\n  # Mine\n  // the red one\n); # The end");
	assert_false(edit.damaged);
}

TEST(a_file_from_another_editor_or_with_no_list_is_edited_too) {
	assert_edit("\xef\xbb\xbf# caf\xe9\r\nControls = (\r\n" TAP ",\r\n" HOLD ",\r\n)\r\n",
		forget("tap"), "# café\nControls = (\n" HOLD "\n)\n");
	assert_edit("# Soon", add(KEY_N, "next"), "# Soon\ncontrols = (\n  " NEXT "\n);\n");
	assert_edit("", add(KEY_N, "next"), "\ncontrols = (\n  " NEXT "\n);\n");
	assert_false(edit.damaged);
	unlink(LEARNED_FILE);
	assert_true(apply(forget("tap")) && !edit.text && learned.count == 0);
	assert_true(apply(add(KEY_A, "tap")) && !edit.damaged && learned.count == 1);
}

TEST(a_change_that_touches_nothing_writes_nothing_and_plays_the_file) {
	write_file(LEARNED_FILE, "controls = ( " TAP ", " HOLD " );");
	learned.count = 0;
	assert_true(apply(forget("next")) && !edit.text && learned.count == 2);
}

TEST(a_row_loses_only_the_control_that_is_forgotten) {
	assert_edit("controls = (\n  { midi = { note = 1; }; target = \"cue.1\"; count = 3; }\n);",
		forget("cue.2"),
		"controls = (\n  { midi = { note = 1; }; target = \"cue.1\"; },\n"
		"  { midi = { note = 3; }; target = \"cue.3\"; }\n);");
}

TEST(a_mistake_costs_neither_the_comments_nor_what_is_playing) {
	assert_edit("# Mine\ncontrols = (\n" TAP ",\n" MISSPELT ",\n" HOLD "\n);", forget("tap"),
		"# Mine\ncontrols = (\n" HOLD "\n);");
	assert_true(edit.damaged);
	write_file(LEARNED_FILE, "controls = ( { evdev = ");
	assert_true(apply(add(KEY_N, "next")) && edit.damaged);
	assert_true(strstr(edit.text, HOLD) && strstr(edit.text, NEXT));
}

TEST(an_included_file_is_played_and_never_edited) {
	write_file("more.cfg", "\n" HOLD "\n");
	assert_edit("controls = (\n@include \"more.cfg\"\n, " TAP "\n);", add(KEY_N, "next"),
		"controls = (\n@include \"more.cfg\"\n, " TAP ",\n  " NEXT "\n);");
	assert_true(!apply(forget("hold")) && !edit.text);
	assert_non_null(strstr(edit.problem, "more.cfg:2: "));
}

TEST(a_full_file_takes_no_more) {
	write_file(LEARNED_FILE,
		"controls = ( { midi = { cc = 0; }; target = none; count = 128; },"
		"{ midi = { note = 0; }; target = none; count = 128; } );");
	assert_true(!apply(add(KEY_A, "tap")) && !edit.text);
	assert_non_null(strstr(edit.problem, "forget some"));
}

static size_t draw(size_t count) {
	static uint64_t draws;
	return random_bits(1, draws++) % count;
}

static int count_notes(const char *text) {
	int count = 0;
	for (; (text = strstr(text, "note!")); text++) {
		count++;
	}
	return count;
}

TEST(any_layout_keeps_its_comments_and_stays_valid_libconfig) {
	static const char *const gaps[] = {"", " ", "\n", "\n\t", " # note! },\n", "/* note! ) */"};
	static const char *const names[] = {"tap", "hold", "next", "burst", "none"};
	static const char *const items[] = {TAP, HOLD, NEXT};
	for (int round = 0; round < 200; round++) {
		char text[1024] = "controls = (";
		for (size_t i = 0, count = draw(5); i < count; i++) {
			size_t used = strlen(text);
			const char *before = gaps[draw(COUNT_OF(gaps))], *item = items[draw(COUNT_OF(items))];
			snprintf(text + used, sizeof(text) - used, "%s%s%s%s", i ? "," : "", before, item,
				gaps[draw(COUNT_OF(gaps))]);
		}
		snprintf(text + strlen(text), sizeof(text) - strlen(text), ");");
		write_file(LEARNED_FILE, text);
		for (int i = 0; i < 4; i++) {
			const char *name = names[draw(COUNT_OF(names))];
			assert_true(apply(draw(2) ? forget(name) : add(KEY_A + (int)draw(3), name)));
			assert_false(edit.damaged);
			assert_true(!edit.text || count_notes(edit.text) == count_notes(text));
			config_t config;
			config_init(&config);
			assert_true(config_read_file(&config, LEARNED_FILE));
			config_destroy(&config);
		}
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(comments_and_other_lines_stay_as_they_were_written),
		cmocka_unit_test(a_file_from_another_editor_or_with_no_list_is_edited_too),
		cmocka_unit_test(a_change_that_touches_nothing_writes_nothing_and_plays_the_file),
		cmocka_unit_test(a_row_loses_only_the_control_that_is_forgotten),
		cmocka_unit_test(a_mistake_costs_neither_the_comments_nor_what_is_playing),
		cmocka_unit_test(an_included_file_is_played_and_never_edited),
		cmocka_unit_test(a_full_file_takes_no_more),
		cmocka_unit_test(any_layout_keeps_its_comments_and_stays_valid_libconfig),
	};
	int failures = RUN_TESTS(tests);
	free(edit.text);
	return failures;
}
