#include "base/clock.h"
#include "base/maths.h"
#include "output/pacer.h"
#include "unit.h"

#define PERIOD INT64_C(16666667)
#define FRAMES_A_DAY (INT64_C(60) * 60 * 60 * 24)

TEST(exact_flips_give_exact_periods) {
	struct pacer pacer;
	pacer_init(&pacer, PERIOD, 0);
	for (int64_t i = 1; i < 1000; i++) {
		struct pacer_frame frame = pacer_next(&pacer, i * PERIOD, 1);
		assert_int_equal(frame.elapsed, PERIOD);
		assert_int_equal(frame.start, i * PERIOD);
	}
}

TEST(missed_refreshes_count_whole) {
	struct pacer pacer;
	pacer_init(&pacer, PERIOD, 0);
	assert_int_equal(pacer_next(&pacer, 3 * PERIOD, 1).elapsed, 3 * PERIOD);
	assert_int_equal(pacer_next(&pacer, 4 * PERIOD, 1).elapsed, PERIOD);
	assert_int_equal(
		pacer_next(&pacer, (4 + FRAMES_A_DAY) * PERIOD, 1).elapsed, FRAMES_A_DAY * PERIOD);
}

TEST(a_stride_of_two_leaves_out_every_other_refresh) {
	struct pacer pacer;
	pacer_init(&pacer, PERIOD, 0);
	for (int64_t i = 1; i < 100; i++) {
		/* On time, or a refresh early. */
		struct pacer_frame frame = pacer_next(&pacer, (2 * i - i % 2) * PERIOD, 2);
		assert_int_equal(frame.elapsed, 2 * PERIOD);
		assert_int_equal(frame.start, 2 * i * PERIOD);
	}
}

/* A day of flips, a year after boot, with each timestamp up to 2 ms late. */
static void play_a_day(double rate_error, double phase) {
	const int64_t boot = NS_PER_SECOND * 60 * 60 * 24 * 365;
	struct pacer pacer;
	pacer_init(&pacer, PERIOD, boot);
	int64_t played = 0, real = 0;
	for (int64_t i = 1; i <= FRAMES_A_DAY; i++) {
		real = llround(((double)i + phase) * (double)PERIOD * (1 + rate_error));
		int64_t noise = (int64_t)(random_bits(1, (uint64_t)i) % (2 * NS_PER_MS));
		int64_t elapsed = pacer_next(&pacer, boot + real + noise, 1).elapsed;
		played += elapsed;
		/* The first seconds may skip a period while the phase is found. */
		if (i > 120) {
			assert_near(elapsed, PERIOD, PERIOD / 500.0);
		}
	}
	assert_near(played, real, PERIOD / 4.0);
}

TEST(a_display_off_its_nominal_rate_neither_judders_nor_drifts) {
	play_a_day(1e-3, 0);
	play_a_day(-1e-3, 0);
}

TEST(flips_half_a_period_out_of_phase_settle) {
	play_a_day(0, 0.45);
}

TEST(flips_that_complete_at_once_are_held_to_the_refresh_rate) {
	struct pacer pacer;
	pacer_init(&pacer, PERIOD, 0);
	int64_t now = 0, played = 0;
	for (int i = 0; i < 600; i++) {
		struct pacer_frame frame = pacer_next(&pacer, now + NS_PER_MS, 1);
		assert_int_equal(frame.elapsed, PERIOD);
		now = frame.start;
		played += frame.elapsed;
	}
	assert_int_equal(now, 600 * PERIOD);
	assert_int_equal(played, now);
}

TEST(slow_frames_with_no_vertical_blank_keep_time) {
	const int64_t frame_time = 23 * NS_PER_MS;
	struct pacer pacer;
	pacer_init(&pacer, PERIOD, 0);
	int64_t played = 0;
	for (int64_t i = 1; i <= 100000; i++) {
		struct pacer_frame frame = pacer_next(&pacer, i * frame_time, 1);
		assert_int_equal(frame.start, i * frame_time);
		played += frame.elapsed;
		assert_near(played, i * frame_time, PERIOD / 2.0);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(exact_flips_give_exact_periods),
		cmocka_unit_test(missed_refreshes_count_whole),
		cmocka_unit_test(a_stride_of_two_leaves_out_every_other_refresh),
		cmocka_unit_test(a_display_off_its_nominal_rate_neither_judders_nor_drifts),
		cmocka_unit_test(flips_half_a_period_out_of_phase_settle),
		cmocka_unit_test(flips_that_complete_at_once_are_held_to_the_refresh_rate),
		cmocka_unit_test(slow_frames_with_no_vertical_blank_keep_time),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
