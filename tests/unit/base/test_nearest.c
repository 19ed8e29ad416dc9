#include "unit.h"

#include "base/nearest.h"

static const char *const names[] = {"speed", "seed", "sensor_angle", "sensor_distance", "to", NULL};

TEST(slips_of_the_hand_find_their_name) {
	static const char *const cases[][2] = {
		{"spede", "speed"},
		{"SEED", "seed"},
		{"sed", "seed"},
		{"sensor-angel", "sensor_angle"},
		{"distance", "sensor_distance"},
		{"max_speed", "speed"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_string_equal(nearest_of(cases[i][0], names), cases[i][1]);
	}
}

TEST(what_resembles_nothing_gets_no_suggestion) {
	static const char *const words[] = {"", "x", "se", "colour", "tomato",
		"a_name_that_is_far_longer_than_any_that_could_be_meant_though_it_has_speed_in_it"};
	for (size_t i = 0; i < COUNT_OF(words); i++) {
		assert_null(nearest_of(words[i], names));
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(slips_of_the_hand_find_their_name),
		cmocka_unit_test(what_resembles_nothing_gets_no_suggestion),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
