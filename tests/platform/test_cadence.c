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

struct rig {
	struct cadence cadence;
	struct display displays[2];
	int64_t now, work;
};

static struct rig rig_of(int64_t first, int64_t second, int64_t phase, int64_t work) {
	return (struct rig){
		.cadence.queues = {{.period = first}, {.period = second}},
		.displays = {{.period = first}, {.period = second, .phase = phase}},
		.work = work,
	};
}

static void refresh(struct rig *rig, struct display *display, struct flip_queue *queue) {
	display->refreshes++;
	int64_t delay = rig->now - display->drawn_at[0];
	if (queue->frames > 0 && delay >= 0 && !display->hung) {
		display->shown++;
		display->longest_delay = delay > display->longest_delay ? delay : display->longest_delay;
		display->drawn_at[0] = display->drawn_at[1];
		flip_queue_pop(queue, rig->now);
	}
}

static void run(struct rig *rig, int seconds) {
	for (int i = 0; i < 2; i++) {
		rig->displays[i].refreshes = rig->displays[i].shown = 0;
	}
	for (int64_t end = rig->now + seconds * NS_PER_SECOND; rig->now < end; rig->now += STEP) {
		for (int i = 0; i < 2; i++) {
			if (rig->now % rig->displays[i].period == rig->displays[i].phase) {
				refresh(rig, &rig->displays[i], &rig->cadence.queues[i]);
			}
		}
		if (rig->cadence.in_progress && !cadence_end(&rig->cadence, rig->now)) {
			continue;
		}
		for (int i = 0; i < 2; i++) {
			struct flip_queue *queue = &rig->cadence.queues[i];
			if (flip_queue_has_room(queue)) {
				rig->displays[i].drawn_at[queue->frames] = rig->now + rig->work;
				flip_queue_push(queue, rig->now);
			}
		}
		cadence_begin(&rig->cadence, rig->now);
	}
}

static void assert_missed(const struct display *display, int at_most) {
	assert_in_range(display->refreshes - display->shown, 0, at_most);
}

TEST(neither_screen_misses_a_refresh_at_any_phase_or_load) {
	for (int64_t phase = 0; phase < HZ(60); phase += 11 * STEP) {
		for (int64_t work = NS_PER_MS; work < HZ(60); work += 3 * NS_PER_MS) {
			struct rig rig = rig_of(HZ(60), HZ(60), phase, work);
			run(&rig, 1);
			run(&rig, 2);
			assert_missed(&rig.displays[0], 0);
			assert_missed(&rig.displays[1], 0);
			assert_true(rig.displays[1].longest_delay <= HZ(60));
		}
	}
}

TEST(each_screen_keeps_its_own_rate) {
	const int64_t periods[] = {HZ(24), HZ(30), HZ(50), HZ(60) + STEP, HZ(60) - STEP, HZ(75)};
	for (size_t i = 0; i < sizeof(periods) / sizeof(*periods); i++) {
		struct rig rig = rig_of(HZ(60), periods[i], 0, 11 * NS_PER_MS);
		assert_int_equal(cadence_leader(&rig.cadence), periods[i] < HZ(60));
		run(&rig, 1);
		run(&rig, 10);
		assert_missed(&rig.displays[0], 0);
		assert_missed(&rig.displays[1], 0);
	}
}

TEST(a_slow_gpu_is_not_taken_for_a_stalled_screen) {
	struct rig rig = rig_of(HZ(60), HZ(50), 3 * NS_PER_MS, 240 * NS_PER_MS);
	for (int second = 0; second < 10; second++) {
		run(&rig, 1);
		assert_false(rig.cadence.queues[0].stalled);
		assert_in_range(rig.displays[1].shown, 3, 5);
	}
}

TEST(the_other_screen_plays_on_when_the_leader_hangs_and_until_it_recovers) {
	struct rig rig = rig_of(HZ(60), HZ(50), 0, 5 * NS_PER_MS);
	run(&rig, 1);
	rig.displays[0].hung = true;
	run(&rig, 2);
	assert_int_equal(cadence_leader(&rig.cadence), 1);
	assert_missed(&rig.displays[1], 4);

	rig.displays[0].hung = false;
	run(&rig, 2);
	assert_int_equal(cadence_leader(&rig.cadence), 0);
	assert_missed(&rig.displays[0], 2);
	assert_missed(&rig.displays[1], 1);
}

TEST(a_screen_that_hangs_or_goes_dark_costs_the_other_nothing) {
	struct rig rig = rig_of(HZ(60), HZ(60), 8 * NS_PER_MS, 5 * NS_PER_MS);
	run(&rig, 1);
	rig.displays[1].hung = true;
	run(&rig, 1);
	assert_missed(&rig.displays[0], 0);

	rig.displays[1].hung = false;
	run(&rig, 1);
	rig.cadence.queues[0] = (struct flip_queue){0};
	run(&rig, 1);
	assert_missed(&rig.displays[1], 0);
}

TEST(with_every_screen_hung_the_frame_never_ends) {
	struct rig rig = rig_of(HZ(60), HZ(60), 0, 5 * NS_PER_MS);
	rig.displays[0].hung = rig.displays[1].hung = true;
	run(&rig, 6);
	assert_true(rig.cadence.in_progress);
	assert_int_equal(rig.cadence.begun, 0);
	assert_int_equal(cadence_deadline(&rig.cadence), INT64_MAX);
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
