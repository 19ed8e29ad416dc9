/* Tests that a running flock changes its number of birds, or its picture's size, unnoticed. */
#include "levels.h"
#include "murmuration_fixture.h"
#include "murmuration_reference.h"

static struct murmuration *resize_flock(struct murmuration *flock, uint32_t birds, int width) {
	return (struct murmuration *)resize(&flock->sim, birds, width, width * 9 / 16);
}

static void assert_same_birds(const struct bird *a, const struct bird *b, uint32_t count) {
	assert_memory_equal(a, b, sizeof(*a) * count);
}

TEST(a_flock_in_a_new_picture_flies_on_exactly_as_it_would_have) {
	static const char *const settings[] = {"agents=1000 wander=3 falcons=2 attack=1 flocks=2",
		"agents=1500 model=zones zone_radius=8 spacing=0.6"};
	for (size_t i = 0; i < COUNT_OF(settings); i++) {
		struct murmuration *twins[2];
		for (int twin = 0; twin < 2; twin++) {
			twins[twin] = start_flock(settings[i], 7);
			sim_burst(&twins[twin]->sim);
			advance(&twins[twin]->sim, 3);
		}
		twins[1] = resize_flock(twins[1], twins[1]->sim.agents, 160);
		advance(&twins[0]->sim, 10);
		advance(&twins[1]->sim, 10);
		assert_same_birds(birds_of(twins[0]), birds_of(twins[1]), twins[0]->sim.agents);
		assert_memory_equal(scene_of(twins[0])->cameras, scene_of(twins[1])->cameras,
			sizeof(scene_of(twins[0])->cameras));
	}
}

TEST(added_birds_start_where_the_reference_puts_them) {
	struct murmuration *flock = start_flock("agents=700 flocks=3 spacing=1.3", 10);
	const struct bird *before = birds_of(flock);
	flock = resize_flock(flock, 2500, 96);
	const struct bird *after = birds_of(flock);
	const struct scene *scene = scene_of(flock);
	assert_same_birds(after, before, 700);
	for (uint32_t id = 700; id < 2500; id++) {
		struct moved_bird added = murmuration_reference_add(flock, before, 700, id);
		assert_int_equal(after[id].id, id);
		assert_near(distance3(bird_position(&after[id]), added.position), 0, 1e-3);
		assert_near(distance3(bird_velocity(&after[id]), added.velocity), 0, 2e-3);
		assert_near(bird_roll(&after[id]), added.roll, 1e-4);
		if (id < SAMPLED_BIRDS) {
			assert_memory_equal(scene->samples[id][0], after[id].position, sizeof(float[3]));
		}
	}
}

TEST(surplus_birds_fly_until_they_have_faded_out) {
	struct murmuration *flock = start_flock("agents=1000", 10);
	const struct bird *before = birds_of(flock);
	flock = resize_flock(flock, 300, 96);
	assert_int_equal(flock->sim.agents, 300);
	assert_same_birds(birds_of(flock), before, 1000);
	advance(&flock->sim, BIRD_FADE_STEPS - 1);
	assert_int_equal(flock->block.agents, 1000);
	assert_between(flock->block.fading_opacity, 0, 0.01);
	sim_step(&flock->sim);
	assert_int_equal(flock->block.agents, 300);
	assert_int_equal(resize_flock(flock, 300, 64)->sim.capacity, 300);
}

/* A second change ends the first one's fade, and so drops birds with no step between. */
TEST(the_birds_with_the_lowest_ids_are_kept_as_they_are) {
	struct murmuration *flock = start_flock("agents=1000 falcons=4", 10);
	const struct bird *birds = birds_of(flock);
	const struct scene *before = scene_of(flock);
	sim_set_agents(&flock->sim, 125);
	sim_set_agents(&flock->sim, 100);
	assert_int_equal(flock->block.agents, 125);
	assert_same_birds(birds_of(flock), birds, 125);
	const struct scene *after = scene_of(flock);
	for (size_t i = 0; i < COUNT_OF(after->cell_sizes); i++) {
		assert_near(after->cell_sizes[i] / before->cell_sizes[i], cbrt(1000 / 125.0), 1e-4);
	}
	for (int i = 0; i < FALCONS_MAX; i++) {
		assert_in_range(after->falcons[i].prey, 0, 124);
	}
}

/* The twin, which is left alone, shows what a visitor would otherwise have seen. */
static void check_picture(const char *settings, uint32_t birds, int width) {
	struct murmuration *twin = resize_flock(start_flock(settings, 30), 1500, 160);
	struct murmuration *flock = resize_flock(start_flock(settings, 30), 1500, 160);
	flock = resize_flock(flock, birds, width);
	for (int steps = 0; steps <= 2 * BIRD_FADE_STEPS; steps += BIRD_FADE_STEPS / 2) {
		advance(&twin->sim, steps > 0 ? BIRD_FADE_STEPS / 2 : 0);
		advance(&flock->sim, steps > 0 ? BIRD_FADE_STEPS / 2 : 0);
		struct levels expected = draw_levels(&twin->sim, SIM_DT);
		struct levels levels = draw_levels(&flock->sim, SIM_DT);
		double difference = levels_difference(levels, expected);
		print_message("%u birds, after %d steps: %.3f as dark, %.3f different\n", birds, steps,
			levels.total / expected.total, difference);
		assert_near(levels.total / expected.total, 1, steps == 0 ? 0.02 : 0.1);
		assert_between(difference, 0, steps == 0 ? 0.03 : 0.15);

		const float *aim = scene_of(flock)->cameras[1].aim;
		const float *expected_aim = scene_of(twin)->cameras[1].aim;
		assert_near(distance3(from_floats(aim), from_floats(expected_aim)) / aim[3], 0, 0.03);
		assert_near(aim[3] / expected_aim[3], 1, 0.03);
	}
}

TEST(the_flock_keeps_its_place_its_darkness_and_its_camera) {
	check_picture("wander=3", 500, 112);
	check_picture("wander=3", 4500, 224);
	check_picture("wander=3 model=zones flocks=2", 750, 160);
}

TEST(trails_are_carried_over) {
	struct murmuration *flock = start_flock("agents=500 trails=4", 0);
	struct levels first = draw_levels(&flock->sim, 0);
	advance(&flock->sim, 60);
	struct levels before = draw_levels(&flock->sim, 0);
	flock = resize_flock(flock, 500, 192);
	assert_between(levels_difference(draw_levels(&flock->sim, 0), before), 0, 0.05);
	/* No time has passed for the trails, so they still show where the birds began. */
	change(&flock->sim, "trails=0");
	struct levels birds = draw_levels(&flock->sim, 0);
	assert_true(levels_difference(before, first) < levels_difference(before, birds));
	assert_between(levels_difference(before, birds), 0.2, 1);
}

TEST(a_flock_slowly_takes_the_size_that_suits_its_new_count) {
	struct bird_count count;
	bird_count_init(&count, 9000);
	bird_count_change(&count, 3000);
	int steps = 0;
	for (; count.nominal != 3000; steps++) {
		assert_in_range(steps, 0, 60 * SIM_RATE);
		bird_count_step(&count);
	}
	assert_in_range(steps, 20 * SIM_RATE, 60 * SIM_RATE);
	assert_exactly(bird_count_weight(&count), 1);
}

TEST(reseeding_during_a_change_gives_a_fresh_flock_of_the_new_count) {
	struct murmuration *flock = start_flock("agents=1000", 5);
	sim_set_agents(&flock->sim, 400);
	advance(&flock->sim, 5);
	sim_reseed(&flock->sim, flock->sim.seed);
	advance(&flock->sim, 10);
	assert_same_birds(birds_of(flock), birds_of(start_flock("agents=400", 10)), 400);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(a_flock_in_a_new_picture_flies_on_exactly_as_it_would_have),
		GPU_TEST(added_birds_start_where_the_reference_puts_them),
		GPU_TEST(surplus_birds_fly_until_they_have_faded_out),
		GPU_TEST(the_birds_with_the_lowest_ids_are_kept_as_they_are),
		GPU_TEST(the_flock_keeps_its_place_its_darkness_and_its_camera),
		GPU_TEST(trails_are_carried_over),
		GPU_TEST(a_flock_slowly_takes_the_size_that_suits_its_new_count),
		GPU_TEST(reseeding_during_a_change_gives_a_fresh_flock_of_the_new_count),
	};
	return RUN_GPU_TESTS(tests);
}
