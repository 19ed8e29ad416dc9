/* When the time of day is trusted. Each test has a folder that stands for a machine's root. */
#include <stdio.h>

#include "base/file.h"
#include "live/playlist/wall_clock.h"
#include "unit.h"

/* An evening in 2027. */
#define NOW 1800036000
#define HOUR 3600

static void put(const char *root, const char *name, long long value) {
	char path[PATH_MAX], text[32];
	snprintf(path, sizeof(path), "%s/%s", root, name);
	assert_true(file_save(path, text, (size_t)snprintf(text, sizeof(text), "%lld\n", value)));
}

static void await_network(const char *root) {
	put(root, "run/systemd/timesync/other", 0);
}

static bool is_doubtful(const char *root) {
	return clock_is_doubtful(root, NOW, rtc_kept_time(root, NOW));
}

TEST(a_pi_5_with_no_battery_is_doubted_until_the_network_sets_it) {
	await_network("pi5");
	put("pi5", "sys/class/rtc/rtc0/since_epoch", 14);
	assert_true(is_doubtful("pi5"));
	put("pi5", "run/systemd/timesync/synchronized", 0);
	assert_false(is_doubtful("pi5"));
}

TEST(a_clock_that_kept_running_needs_no_network) {
	await_network("nuc");
	assert_true(is_doubtful("nuc"));
	/* Some keep local time. */
	put("nuc", "sys/class/rtc/rtc0/since_epoch", NOW + 9 * HOUR);
	assert_false(is_doubtful("nuc"));
}

TEST(a_second_clock_counts_if_the_system_time_agrees_with_it) {
	await_network("module");
	put("module", "sys/class/rtc/rtc0/since_epoch", 14);
	put("module", "sys/class/rtc/rtc1/since_epoch", NOW + 14 * HOUR);
	assert_true(is_doubtful("module"));
	put("module", "sys/class/rtc/rtc1/since_epoch", NOW - 2);
	assert_false(is_doubtful("module"));
}

TEST(a_time_set_by_hand_is_trusted_unless_it_is_long_past) {
	assert_false(is_doubtful("by-hand"));
	assert_true(clock_is_doubtful("by-hand", HOUR, true));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_pi_5_with_no_battery_is_doubted_until_the_network_sets_it),
		cmocka_unit_test(a_clock_that_kept_running_needs_no_network),
		cmocka_unit_test(a_second_clock_counts_if_the_system_time_agrees_with_it),
		cmocka_unit_test(a_time_set_by_hand_is_trusted_unless_it_is_long_past),
	};
	return RUN_TESTS(tests);
}
