/* What the KMS output keeps and says while it waits for a display. */
#include "base/clock.h"
#include "output/kms/problem.h"
#include "output/kms/request.h"
#include "unit.h"

TEST(a_wait_is_logged_once_and_again_when_it_recurs) {
	struct log_filter log_filter = {0};
	assert_true(log_filter_allows(&log_filter, "unplugged", 0));
	for (int64_t day = 0; day < 365; day++) {
		assert_false(log_filter_allows(&log_filter, "unplugged", day * 86400 * NS_PER_SECOND));
	}
	assert_true(log_filter_allows(&log_filter, "back", 0));
	assert_true(log_filter_allows(&log_filter, "unplugged", 0));
}

TEST(a_loose_cable_logs_a_burst_and_then_a_line_a_minute) {
	struct log_filter log_filter = {0};
	int first_minute = 0, day = 0;
	for (int64_t second = 0; second < 86400; second++) {
		bool fresh = log_filter_allows(
			&log_filter, second % 2 ? "unplugged" : "back", second * NS_PER_SECOND);
		first_minute += fresh && second < 60;
		day += fresh;
	}
	assert_int_equal(first_minute, 40);
	assert_in_range(day, 1440, 1440 + 40);
}

TEST(the_summary_is_one_line_without_the_advice) {
	struct problem problem;
	problem_set(&problem, PROBLEM_MISSING, "no connector called %s; choose another", "a\nREADY=1");
	char text[64];
	problem_summarise(&problem, text, sizeof(text));
	assert_string_equal(text, "no connector called a?READY=1");
}

TEST(a_request_outlives_its_playlist) {
	char name[] = "HDMI-A-1";
	struct display_request request = request_from(&(struct display_config){.connector = name});
	name[0] = 'x';
	assert_string_equal(request_config(&request, 0).connector, "HDMI-A-1");
	assert_null(request_config(&request, 0).card);
}

static bool is_change(struct display_config config) {
	struct display_request before = request_from(&(struct display_config){.connector = "DP-1"});
	struct display_request after = request_from(&config);
	return !request_same(&before, &after);
}

TEST(only_the_choice_of_display_is_a_change) {
	assert_false(is_change((struct display_config){.connector = "dp-1", .rotate = 90}));
	assert_true(is_change((struct display_config){0}));
	assert_true(is_change((struct display_config){.connector = "DP-1", .pixels_max = 1}));
	assert_true(is_change((struct display_config){.connector = "DP-1", .card = "/dev/dri/card1"}));
	assert_true(is_change((struct display_config){.connector = "DP-1", .refresh = 50}));
	assert_true(is_change((struct display_config){.connector = "DP-1", .width = 8, .height = 8}));
	assert_true(
		is_change((struct display_config){.connector = "DP-1", .rgb_range = RGB_RANGE_FULL}));
}

static struct display_request pair(struct screen_config first, struct screen_config second) {
	const struct screen_config screens[] = {first, second};
	return request_from(&(struct display_config){.screens = screens, .screen_count = 2});
}

TEST(a_screen_keeps_its_mode_wherever_it_is_in_the_list) {
	struct screen_config left = {.connector = "DP-1", .width = 800, .height = 600};
	struct screen_config right = {.connector = "DP-2"};
	struct display_request before = pair(left, right), swapped = pair(right, left);
	assert_false(request_same(&before, &swapped));
	assert_false(request_changes_any_mode(&swapped, &before));

	right.gap[0] = 0.1;
	right.rotate = 90;
	struct display_request turned = pair(left, right);
	assert_true(request_same(&before, &turned));

	right.refresh = 50;
	struct display_request slower = pair(left, right);
	assert_false(request_changes_mode(&slower, 0, &before));
	assert_true(request_changes_mode(&slower, 1, &before));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_wait_is_logged_once_and_again_when_it_recurs),
		cmocka_unit_test(a_loose_cable_logs_a_burst_and_then_a_line_a_minute),
		cmocka_unit_test(the_summary_is_one_line_without_the_advice),
		cmocka_unit_test(a_request_outlives_its_playlist),
		cmocka_unit_test(only_the_choice_of_display_is_a_change),
		cmocka_unit_test(a_screen_keeps_its_mode_wherever_it_is_in_the_list),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
