/* The pacing of two screens, against simulated vertical blanks and a GPU of fixed speed. */
#include "base/clock.h"
#include "output/kms/cadence.h"
#include "unit.h"

#define STEP (NS_PER_MS / 10)
/* As a whole number of steps, so that 60 Hz is 59.88 here. */
#define HZ(rate) (STEP * (int64_t)(10000.0 / (rate) + 0.5))

struct display {
	int64_t period, phase;
	bool hung;
	int64_t drawn_at[2]; /* when the GPU has finished each of its frames, the oldest first */
	int refreshes, shown;
	int64_t longest_delay; /* from the GPU's finishing a frame to its appearing */
};

struct fixture {
	struct cadence cadence;
	struct display displays[2];
	int64_t now, work;
};

static struct fixture fixture_of(int64_t first, int64_t second, int64_t phase, int64_t work) {
	return (struct fixture){
		.cadence.queues = {{.period = first}, {.period = second}},
		.displays = {{.period = first}, {.period = second, .phase = phase}},
		.work = work,
	};
}

static void refresh(struct fixture *fixture, struct display *display, struct flip_queue *queue) {
	display->refreshes++;
	int64_t delay = fixture->now - display->drawn_at[0];
	if (queue->frames > 0 && delay >= 0 && !display->hung) {
		display->shown++;
		display->longest_delay = delay > display->longest_delay ? delay : display->longest_delay;
		display->drawn_at[0] = display->drawn_at[1];
		flip_queue_pop(queue, fixture->now);
	}
}

static void run(struct fixture *fixture, int seconds) {
	for (int i = 0; i < 2; i++) {
		fixture->displays[i].refreshes = fixture->displays[i].shown = 0;
	}
	for (int64_t end = fixture->now + seconds * NS_PER_SECOND; fixture->now < end;
		 fixture->now += STEP) {
		for (int i = 0; i < 2; i++) {
			if (fixture->now % fixture->displays[i].period == fixture->displays[i].phase) {
				refresh(fixture, &fixture->displays[i], &fixture->cadence.queues[i]);
			}
		}
		if (fixture->cadence.in_progress && !cadence_end(&fixture->cadence, fixture->now)) {
			continue;
		}
		for (int i = 0; i < 2; i++) {
			struct flip_queue *queue = &fixture->cadence.queues[i];
			if (flip_queue_has_room(queue)) {
				fixture->displays[i].drawn_at[queue->frames] = fixture->now + fixture->work;
				flip_queue_push(queue, fixture->now);
			}
		}
		cadence_begin(&fixture->cadence, fixture->now);
	}
}

static void assert_missed(const struct display *display, int at_most) {
	assert_in_range(display->refreshes - display->shown, 0, at_most);
}

TEST(neither_screen_misses_a_refresh_at_any_phase_or_load) {
	for (int64_t phase = 0; phase < HZ(60); phase += 11 * STEP) {
		for (int64_t work = NS_PER_MS; work < HZ(60); work += 3 * NS_PER_MS) {
			struct fixture fixture = fixture_of(HZ(60), HZ(60), phase, work);
			run(&fixture, 1);
			run(&fixture, 2);
			assert_missed(&fixture.displays[0], 0);
			assert_missed(&fixture.displays[1], 0);
			assert_true(fixture.displays[1].longest_delay <= HZ(60));
		}
	}
}

TEST(each_screen_keeps_its_own_rate) {
	const int64_t periods[] = {HZ(24), HZ(30), HZ(50), HZ(60) + STEP, HZ(60) - STEP, HZ(75)};
	for (size_t i = 0; i < sizeof(periods) / sizeof(*periods); i++) {
		struct fixture fixture = fixture_of(HZ(60), periods[i], 0, 11 * NS_PER_MS);
		assert_int_equal(cadence_leader(&fixture.cadence), periods[i] < HZ(60));
		run(&fixture, 1);
		run(&fixture, 10);
		assert_missed(&fixture.displays[0], 0);
		assert_missed(&fixture.displays[1], 0);
	}
}

TEST(a_slow_gpu_is_not_taken_for_a_stalled_screen) {
	struct fixture fixture = fixture_of(HZ(60), HZ(50), 3 * NS_PER_MS, 240 * NS_PER_MS);
	for (int second = 0; second < 10; second++) {
		run(&fixture, 1);
		assert_false(fixture.cadence.queues[0].stalled);
		assert_in_range(fixture.displays[1].shown, 3, 5);
	}
}

TEST(the_other_screen_plays_on_when_the_leader_hangs_and_until_it_recovers) {
	struct fixture fixture = fixture_of(HZ(60), HZ(50), 0, 5 * NS_PER_MS);
	run(&fixture, 1);
	fixture.displays[0].hung = true;
	run(&fixture, 2);
	assert_int_equal(cadence_leader(&fixture.cadence), 1);
	assert_missed(&fixture.displays[1], 4);

	fixture.displays[0].hung = false;
	run(&fixture, 2);
	assert_int_equal(cadence_leader(&fixture.cadence), 0);
	assert_missed(&fixture.displays[0], 2);
	assert_missed(&fixture.displays[1], 1);
}

TEST(a_screen_that_hangs_or_goes_dark_costs_the_other_nothing) {
	struct fixture fixture = fixture_of(HZ(60), HZ(60), 8 * NS_PER_MS, 5 * NS_PER_MS);
	run(&fixture, 1);
	fixture.displays[1].hung = true;
	run(&fixture, 1);
	assert_missed(&fixture.displays[0], 0);

	fixture.displays[1].hung = false;
	run(&fixture, 1);
	fixture.cadence.queues[0] = (struct flip_queue){0};
	run(&fixture, 1);
	assert_missed(&fixture.displays[1], 0);
}

TEST(with_every_screen_hung_the_frame_never_ends) {
	struct fixture fixture = fixture_of(HZ(60), HZ(60), 0, 5 * NS_PER_MS);
	fixture.displays[0].hung = fixture.displays[1].hung = true;
	run(&fixture, 6);
	assert_true(fixture.cadence.in_progress);
	assert_int_equal(fixture.cadence.begun, 0);
	assert_int_equal(cadence_deadline(&fixture.cadence), INT64_MAX);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(neither_screen_misses_a_refresh_at_any_phase_or_load),
		cmocka_unit_test(each_screen_keeps_its_own_rate),
		cmocka_unit_test(a_slow_gpu_is_not_taken_for_a_stalled_screen),
		cmocka_unit_test(the_other_screen_plays_on_when_the_leader_hangs_and_until_it_recovers),
		cmocka_unit_test(a_screen_that_hangs_or_goes_dark_costs_the_other_nothing),
		cmocka_unit_test(with_every_screen_hung_the_frame_never_ends),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
