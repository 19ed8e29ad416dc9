/* Tests growth's kernels against the CPU reference, and how its meshes and branches develop. */
#include "growth_fixture.h"

/* The nodes in the disc that the plant starts from. */
static uint32_t disc_nodes(const struct growth *growth) {
	uint32_t rings = growth->block.plan.disc_rings;
	return 1 + 3 * rings * (rings + 1);
}

static int64_t heat_in(struct mesh mesh) {
	int64_t sum = 0;
	for (uint32_t i = 0; i < mesh.count; i++) {
		sum += mesh.nodes[i].heat;
	}
	return sum;
}

TEST(the_mesh_stays_a_manifold_disc_until_the_nodes_run_out_and_after) {
	static const char *const plants[][2] = {{TREE, "fork_angle=110 thickening=0"}, {RUFFLES, ""}};
	for (size_t i = 0; i < COUNT_OF(plants); i++) {
		struct growth *growth = grow(plants[i][0], plants[i][1], 0);
		struct mesh mesh = checked_mesh(growth);
		for (int steps = 1; steps <= 40; steps += 3) {
			advance(&growth->sim, steps * 3);
			uint32_t before = mesh.count;
			mesh = checked_mesh(growth);
			assert_true(mesh.count >= before);
		}
		assert_true(mesh.count > 0.6 * growth->sim.agents);
		assert_true(i == 0 || mesh.count == growth->sim.agents);
	}
}

TEST(the_check_notices_a_node_given_out_twice) {
	struct mesh mesh = checked_mesh(grow(RUFFLES, "", 60));
	mesh.rings[mesh.count - 1] = mesh.rings[mesh.count - 2];
	assert_non_null(mesh_fault(&mesh));
}

TEST(each_new_node_takes_the_next_index_and_lies_between_two_old_ones) {
	struct growth *growth = grow(RUFFLES, "", 90);
	uint32_t spliced = 0;
	for (int step = 0; step < 8; step++) {
		uint32_t before = mesh_of(growth).count;
		advance(&growth->sim, 1);
		struct mesh mesh = checked_mesh(growth);
		for (uint32_t node = before; node < mesh.count; node++, spliced++) {
			const uint32_t *ring = mesh.rings[node].nodes;
			assert_true(ring[0] < before && ring[2] < before);
			vec3 ends =
				plus(position_of(&mesh.nodes[ring[0]]), position_of(&mesh.nodes[ring[2]]), 1);
			assert_near(distance3(scaled(ends, 0.5), position_of(&mesh.nodes[node])), 0, 1e-6);
		}
	}
	assert_true(spliced > 8);
}

TEST(heat_is_conserved_with_the_sources_off_though_nodes_are_added) {
	struct growth *growth = grow(RUFFLES, "", 60);
	change(&growth->sim, "warmth=0 cooling=0");
	struct mesh before = mesh_of(growth);
	advance(&growth->sim, 120);
	struct mesh after = mesh_of(growth);
	assert_true(heat_in(before) > FULL_HEAT && after.count > before.count + 50);
	assert_int_equal(heat_in(after), heat_in(before));
}

TEST(a_fixed_net_spreads_heat_and_follows_its_springs_as_the_reference_does) {
	struct growth *growth = grow(NET, "twigs=0.001 trunk=0.5", 90);
	change(&growth->sim, "warmth=0");
	struct mesh before = mesh_of(growth);
	advance(&growth->sim, 1);
	struct mesh after = mesh_of(growth);
	assert_int_equal(after.count, disc_nodes(growth));
	double cooling = growth->sim.values[GROWTH_cooling];
	double most = 0;
	for (uint32_t node = 0; node < before.count; node++) {
		assert_near(after.nodes[node].heat, reference_heat(&before, node, cooling), 1);
		vec3 at = position_of(&before.nodes[node]);
		if (hypot(at.x, at.z) > 0.07) {
			vec3 move = is_on_rim(&before, node) ? (vec3){0} : reference_stretch(&before, node);
			assert_near(distance3(position_of(&after.nodes[node]), plus(at, move, 1)), 0, 1e-6);
			most = fmax(most, length3(move));
		}
	}
	assert_true(most > 5e-5);
}

TEST(a_rim_grown_mesh_buckles_as_the_reference_does) {
	struct growth *growth = grow(RUFFLES, "light=6 avoidance=0 annealing=0 cooling=0", 150);
	change(&growth->sim, "light=0 swelling=0");
	struct mesh before = mesh_of(growth);
	advance(&growth->sim, 1);
	struct mesh after = mesh_of(growth);
	int compared = 0;
	int bent = 0;
	double edge = growth->block.plan.edge;
	for (uint32_t node = 0; node < before.count; node++) {
		vec3 at = position_of(&before.nodes[node]);
		if (is_on_rim(&before, node) || at.y < RIM_HEIGHT) {
			continue;
		}
		vec3 moved = minus(position_of(&after.nodes[node]), at);
		vec3 move = reference_buckle(&before, node, edge, growth->sim.values[GROWTH_stiffness]);
		if (length3(move) < MOVE_MAX * edge) {
			assert_near(distance3(moved, move), 0, 1e-4 * edge);
			bent += distance3(moved, reference_buckle(&before, node, edge, 0)) > 1e-3 * edge;
			compared++;
		}
	}
	assert_true(compared > 50 && bent > compared / 4);
}

TEST(cold_wood_is_still_and_only_the_tips_move) {
	struct mesh mesh = mesh_of(grow(TREE, "speed=0.1 trunk=0.6 cooling=10", 200));
	uint32_t cold = 0;
	uint32_t moving = 0;
	for (uint32_t node = 0; node < mesh.count; node++) {
		bool moved = distance3(position_of(&mesh.nodes[node]), position_of(&mesh.older[node])) > 0;
		assert_false(moved && mesh.nodes[node].heat == 0);
		cold += mesh.nodes[node].heat == 0;
		moving += moved;
	}
	assert_true(cold > 10 && moving > 0);
}

TEST(both_branches_of_a_thick_fork_keep_their_girth) {
	struct growth *growth = grow("agents=7000 girth=0.03 taper=0.1 twigs=0.011 trunk=0 reach=0.4",
		"speed=0.03 fork_angle=90 dominance=0", 480);
	assert_int_equal(growth->block.plan.tips, 2);
	assert_true(0.03 / growth->block.plan.edge > 4);
	struct mesh mesh = checked_mesh(growth);
	double owned[2] = {0};
	for (uint32_t node = 0; node < mesh.count; node++) {
		owned[mesh.nodes[node].owner] += mesh.nodes[node].at[1] > 0.13;
	}
	print_message("the branches have %.0f and %.0f nodes\n", owned[0], owned[1]);
	assert_true(fmin(owned[0], owned[1]) > 150);
}

/* The tips' mean height, and their mean distance from each other. */
static void measure_crown(const char *settings, double *height, double *spread) {
	struct growth *growth = grow(TREE " gnarl=0", settings, 450);
	uint32_t count = growth->block.plan.tips;
	const struct tip *tips = tips_of(growth);
	double started = 0;
	*height = *spread = 0;
	for (uint32_t i = 0; i < count; i++) {
		for (uint32_t j = 0; j < count && tips[i].start_step; j++) {
			*spread += tips[j].start_step
				? distance3(from_floats(tips[i].at), from_floats(tips[j].at))
				: 0;
		}
		started += tips[i].start_step != 0;
		*height += tips[i].start_step ? tips[i].at[1] : 0;
	}
	*height /= started;
	*spread /= started * started;
}

TEST(branches_bend_to_the_light_and_shun_each_other) {
	double height[3];
	double spread[3];
	measure_crown("fork_angle=70 light=0 avoidance=0", &height[0], &spread[0]);
	measure_crown("fork_angle=70 light=5 avoidance=0", &height[1], &spread[1]);
	measure_crown("fork_angle=70 light=5 avoidance=2", &height[2], &spread[2]);
	print_message(
		"heights %.3f %.3f, spreads %.3f %.3f\n", height[0], height[1], spread[1], spread[2]);
	assert_true(height[1] > 1.05 * height[0]);
	assert_true(spread[2] > 1.1 * spread[1]);
}

TEST(after_drawing_back_a_different_plant_begins) {
	struct growth *growth = grow(TREE, "lifetime=2 rewind=0.5", 100);
	struct mesh first = mesh_of(growth);
	for (uint32_t now = growth->block.step; growth->block.step >= now;) {
		advance(&growth->sim, 1);
		assert_true(growth->sim.steps < 160);
	}
	assert_int_equal(checked_mesh(growth).count, disc_nodes(growth));
	advance(&growth->sim, 99);
	struct mesh second = checked_mesh(growth);
	assert_near((double)second.count / first.count, 1, 0.6);
	assert_true(distance3(position_of(&first.nodes[first.count - 1]),
					position_of(&second.nodes[second.count - 1])) > 1e-3);
}

TEST(the_same_seed_gives_the_same_bytes) {
	assert_repeatable((struct scenario){.system = "growth", .settings = TREE}, 200);
	assert_repeatable((struct scenario){.system = "growth", .settings = RUFFLES}, 100);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(the_mesh_stays_a_manifold_disc_until_the_nodes_run_out_and_after),
		GPU_TEST(the_check_notices_a_node_given_out_twice),
		GPU_TEST(each_new_node_takes_the_next_index_and_lies_between_two_old_ones),
		GPU_TEST(heat_is_conserved_with_the_sources_off_though_nodes_are_added),
		GPU_TEST(a_fixed_net_spreads_heat_and_follows_its_springs_as_the_reference_does),
		GPU_TEST(a_rim_grown_mesh_buckles_as_the_reference_does),
		GPU_TEST(cold_wood_is_still_and_only_the_tips_move),
		GPU_TEST(both_branches_of_a_thick_fork_keep_their_girth),
		GPU_TEST(branches_bend_to_the_light_and_shun_each_other),
		GPU_TEST(after_drawing_back_a_different_plant_begins),
		GPU_TEST(the_same_seed_gives_the_same_bytes),
	};
	return RUN_GPU_TESTS(tests);
}
