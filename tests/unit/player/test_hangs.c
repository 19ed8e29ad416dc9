/* What is reduced or skipped after a hang, and for how long. */
#include "unit.h"

#include <unistd.h>

#include "live/watchdog/hang_watch.h"
#include "player/hangs_file.h"

#define NOW INT64_C(1900000000)
#define DAY INT64_C(86400)
#define UHD (3840 * 2160)
#define FULL_HD (1920 * 1080)

static struct hangs hangs;
static const struct show *show;

static void start(void) {
	hangs = (struct hangs){0};
	show = load(PRESET("agents = 1000;"));
}

static void hang_at(int64_t time, int pixels, bool in_first_frames) {
	struct hang hang = {"p", preset_fingerprint(show->presets[0]), pixels, in_first_frames};
	hangs_add(&hangs, &hang, &show->display, time);
}

static enum hang_response measure_at(int64_t time) {
	hangs_update(&hangs, time);
	return hangs_response(&hangs, show->presets[0]);
}

static int pixels_max(void) {
	return hangs_pixels_max(&hangs, &show->display);
}

TEST(a_preset_is_reduced_then_skipped_and_each_measure_lapses) {
	start();
	hang_at(NOW, FULL_HD, false);
	assert_int_equal(measure_at(NOW + DAY - 1), HANG_RESPONSE_REDUCE);
	assert_int_equal(measure_at(NOW + DAY), HANG_RESPONSE_NONE);
	hang_at(NOW + DAY, FULL_HD, false);
	assert_int_equal(measure_at(NOW + 7 * DAY), HANG_RESPONSE_REDUCE);
	hang_at(NOW + 7 * DAY, FULL_HD, false);
	assert_int_equal(measure_at(NOW + 7 * DAY + 1), HANG_RESPONSE_SKIP);
	assert_int_equal(measure_at(NOW + 8 * DAY), HANG_RESPONSE_REDUCE);
	assert_int_equal(measure_at(NOW + 14 * DAY), HANG_RESPONSE_NONE);
	hang_at(NOW + 40 * DAY, FULL_HD, false);
	assert_int_equal(measure_at(NOW + 41 * DAY), HANG_RESPONSE_NONE);
	assert_int_equal(pixels_max(), 0);
}

TEST(an_edited_preset_starts_afresh) {
	start();
	hang_at(NOW, FULL_HD, false);
	hang_at(NOW, FULL_HD, false);
	show = load(PRESET("agents = 500;"));
	assert_int_equal(measure_at(NOW), HANG_RESPONSE_NONE);
	hang_at(NOW, FULL_HD, false);
	assert_int_equal(measure_at(NOW), HANG_RESPONSE_REDUCE);
}

TEST(a_mode_that_hangs_at_once_is_reduced_until_another_is_asked_for) {
	start();
	hang_at(NOW, UHD, true);
	assert_true(pixels_max() == FULL_HD && measure_at(NOW) == HANG_RESPONSE_NONE);
	hang_at(NOW, FULL_HD, true);
	assert_true(pixels_max() == FULL_HD && measure_at(NOW) == HANG_RESPONSE_REDUCE);
	hang_at(NOW, FULL_HD, true);
	assert_int_equal(pixels_max(), 1280 * 720);
	assert_int_equal(hangs_pixels_max(&hangs, &(struct display_config){.width = 800}), 0);
	assert_true(hangs_update(&hangs, NOW + 7 * DAY));
	assert_int_equal(pixels_max(), 0);
}

TEST(a_large_mode_is_reduced_when_reducing_the_preset_did_not_help) {
	start();
	hang_at(NOW, UHD, false);
	assert_true(pixels_max() == 0 && measure_at(NOW) == HANG_RESPONSE_REDUCE);
	hang_at(NOW, UHD, false);
	assert_int_equal(pixels_max(), FULL_HD);
}

TEST(on_a_display_with_only_one_mode_the_preset_is_skipped_in_the_end) {
	static const int modes[] = {UHD, FULL_HD};
	for (size_t i = 0; i < COUNT_OF(modes); i++) {
		start();
		for (int hang = 0; hang < 4; hang++) {
			hang_at(NOW, modes[i], true);
		}
		assert_int_equal(measure_at(NOW), HANG_RESPONSE_SKIP);
	}
}

TEST(the_record_outlasts_a_restart_and_a_damaged_one_counts_for_nothing) {
	start();
	hang_at(NOW, UHD, true);
	for (int i = 0; i < 3; i++) {
		hang_at(NOW, FULL_HD, false);
	}
	assert_true(hangs_save(&hangs, "./hangs.json"));
	hangs_load(&hangs, "hangs.json");
	assert_true(measure_at(NOW) == HANG_RESPONSE_SKIP && pixels_max() == FULL_HD);

	static const char *const damaged[] = {"", "{\"presets\": {\"p\"", "[1]",
		"{\"presets\": {\"p\": {\"count\": -4, \"time\": 1e300}}, \"mode\": 3}"};
	for (size_t i = 0; i < COUNT_OF(damaged); i++) {
		write_file("hangs.json", damaged[i]);
		hangs_load(&hangs, "hangs.json");
		assert_true(measure_at(NOW) == HANG_RESPONSE_NONE && pixels_max() == 0);
	}
}

TEST(a_note_counts_only_if_it_is_whole) {
	struct hang hang;
	write_file("note", "dusk ff 2073600 1\n");
	assert_true(hang_note_read("note", &hang));
	assert_string_equal(hang.preset, "dusk");
	assert_true(hang.fingerprint == 255 && hang.pixels == FULL_HD && hang.in_first_frames);
	static const char *const cut[] = {"", "dusk", "dusk ff 20736"};
	for (size_t i = 0; i < COUNT_OF(cut); i++) {
		write_file("note", cut[i]);
		assert_false(hang_note_read("note", &hang));
	}
}

static void await_note(bool wanted) {
	struct hang hang;
	for (int i = 0; hang_note_read("hang.txt", &hang) != wanted; i++) {
		assert_true(i < 10000);
		usleep(10000);
	}
}

TEST(a_silent_loop_leaves_a_note_and_one_that_goes_on_takes_it_back) {
	sd_event *loop;
	assert_true(sd_event_new(&loop) >= 0);
	struct hang_watch *watch = hang_watch_create(loop, "./hang.txt");
	const struct hang suspect = {"dusk", UINT64_MAX, UHD, true};
	hang_watch_report(watch, &suspect, 0);
	await_note(true);
	hang_watch_report(watch, &suspect, 1000 * NS_PER_SECOND);
	await_note(false);
	hang_watch_report(watch, &suspect, 0);
	await_note(true);
	hang_watch_destroy(watch, true);
	sd_event_unref(loop);
	struct hang found;
	assert_true(hang_note_read("hang.txt", &found));
	assert_true(found.fingerprint == UINT64_MAX && found.pixels == UHD);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_preset_is_reduced_then_skipped_and_each_measure_lapses),
		cmocka_unit_test(an_edited_preset_starts_afresh),
		cmocka_unit_test(a_mode_that_hangs_at_once_is_reduced_until_another_is_asked_for),
		cmocka_unit_test(a_large_mode_is_reduced_when_reducing_the_preset_did_not_help),
		cmocka_unit_test(on_a_display_with_only_one_mode_the_preset_is_skipped_in_the_end),
		cmocka_unit_test(the_record_outlasts_a_restart_and_a_damaged_one_counts_for_nothing),
		cmocka_unit_test(a_note_counts_only_if_it_is_whole),
		cmocka_unit_test(a_silent_loop_leaves_a_note_and_one_that_goes_on_takes_it_back),
	};
	return RUN_TESTS(tests);
}
