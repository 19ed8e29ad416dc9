/* Tests the neighbour grid by itself. The systems' tests compare their searches with all pairs. */
#include "fixture.h"
#include "gpu/grid.h"

/* The count is even, so that the probes can take the count from the buffer's length. */
#define AGENTS 6002
#define ROW 5
#define CELLS (ROW * 601)

struct agent {
	uint32_t cell, id;
};

static struct neighbour_grid grid;
static struct agent agents[AGENTS];
static GLuint input, sorted, sightings;
static GLuint count_program, place_program, walk_program;

static void make_grid(void) {
	if (!count_program) {
		count_program = probe("grid_count.comp", NULL, NULL);
		place_program = probe("grid_place.comp", NULL, NULL);
		walk_program = probe("grid_walk.comp", NULL, NULL);
	}
	grid_init(&grid, &pool, AGENTS, CELLS);
	input = pool_buffer(&pool, sizeof(agents));
	sorted = pool_buffer(&pool, sizeof(agents));
	sightings = pool_buffer(&pool, sizeof(uint32_t[AGENTS]));
}

/* The lowest ids fill cells from `first` on with these crowds. The others lie in later cells. */
static void scatter(uint32_t first, const uint32_t *crowds, uint32_t crowd_count) {
	uint32_t id = 0;
	for (uint32_t crowd = 0; crowd < crowd_count; crowd++) {
		for (uint32_t i = 0; i < crowds[crowd]; i++, id++) {
			agents[id] = (struct agent){first + crowd, id};
		}
	}
	for (first += crowd_count; id < AGENTS; id++) {
		agents[id] = (struct agent){first + random_bits(first, id) % (CELLS - first), id};
	}
}

/* Sorts the agents, and returns how often a walk over every cell is shown each id. */
static const uint32_t *sort_and_walk(uint32_t key) {
	upload(input, agents, sizeof(agents));
	upload(sightings, scratch(sizeof(uint32_t[AGENTS])), sizeof(uint32_t[AGENTS]));
	bind_storage(0, input);
	grid_bind(&grid);
	compute_items(count_program, AGENTS, GROUP_SIZE);
	compute_barrier();
	glProgramUniform1ui(place_program, 0, key);
	grid_sort(&grid, CELLS, place_program, (GLuint[]){input, sorted, sightings, 0});
	glProgramUniform1ui(walk_program, 0, ROW);
	compute_items(walk_program, CELLS, ROW);
	return download(sightings, sizeof(uint32_t[AGENTS]));
}

static void assert_sorted(void) {
	const uint32_t *starts = download(grid.scan.starts, sizeof(uint32_t[CELLS + 1]));
	const struct agent *placed = download(sorted, sizeof(agents));
	bool *found = scratch(AGENTS);
	assert_int_equal(starts[0], 0);
	assert_int_equal(starts[CELLS], AGENTS);
	for (uint32_t slot = 0; slot < AGENTS; slot++) {
		struct agent agent = placed[slot];
		assert_in_range(agent.id, 0, AGENTS - 1);
		assert_int_equal(agent.cell, agents[agent.id].cell);
		assert_true(slot >= starts[agent.cell] && slot < starts[agent.cell + 1]);
		assert_false(found[agent.id]);
		found[agent.id] = true;
	}
	size_t bytes = sizeof(uint32_t[CELLS]);
	assert_memory_equal(download(grid.scan.counts, bytes), scratch(bytes), bytes);
}

static uint32_t count_shown(const uint32_t *seen, uint32_t first, uint32_t count) {
	uint32_t shown = 0;
	for (uint32_t id = first; id < first + count; id++) {
		assert_in_range(seen[id], 0, 1);
		shown += seen[id];
	}
	return shown;
}

TEST(every_agent_is_shown_once_while_no_cell_is_crowded) {
	static const uint32_t crowds[] = {GRID_CROWD, 0, GRID_CROWD, 1, 100, 100, GRID_CROWD};
	make_grid();
	for (uint32_t step = 0; step < 3; step++) {
		scatter(step, crowds, COUNT_OF(crowds));
		assert_int_equal(count_shown(sort_and_walk(step), 0, AGENTS), AGENTS);
		assert_sorted();
	}
}

/* This runs several steps, because each step reuses the counters of the step before last. */
TEST(crowded_cells_show_a_bounded_sample_and_their_neighbours_everyone) {
	static const uint32_t crowds[] = {3, GRID_CROWD + 1, GRID_CROWD + 1, 3000, 7, 0, 500, 90};
	make_grid();
	for (uint32_t step = 0; step < 6; step++) {
		scatter(step, crowds, COUNT_OF(crowds));
		const uint32_t *seen = sort_and_walk(step);
		assert_sorted();
		uint32_t id = 0;
		for (size_t i = 0; i < COUNT_OF(crowds); id += crowds[i++]) {
			if (crowds[i] > GRID_CROWD) {
				assert_in_range(count_shown(seen, id, crowds[i]), GRID_CROWD - 45, GRID_CROWD + 45);
			} else {
				assert_int_equal(count_shown(seen, id, crowds[i]), crowds[i]);
			}
		}
		assert_int_equal(count_shown(seen, id, AGENTS - id), AGENTS - id);
	}
}

TEST(the_sample_does_not_depend_on_the_order_of_the_agents) {
	make_grid();
	scatter(9, (uint32_t[]){4000, 1000}, 2);
	const uint32_t *seen = sort_and_walk(1);
	for (uint32_t i = AGENTS - 1; i > 0; i--) {
		struct agent *other = &agents[random_bits(5, i) % (i + 1)];
		struct agent swapped = *other;
		*other = agents[i];
		agents[i] = swapped;
	}
	assert_memory_equal(sort_and_walk(1), seen, sizeof(uint32_t[AGENTS]));
	assert_memory_not_equal(sort_and_walk(2), seen, sizeof(uint32_t[AGENTS]));
}

/* Agents arrive in the last step's grid order, so favouring the first would favour a direction. */
TEST(the_sample_favours_no_part_of_the_crowd) {
	enum {
		PARTS = 4,
		STEPS = 40
	};
	uint32_t shown[PARTS] = {0};
	make_grid();
	scatter(CELLS - 1, (uint32_t[]){AGENTS}, 1);
	for (uint32_t step = 0; step < STEPS; step++) {
		const uint32_t *seen = sort_and_walk(step);
		for (uint32_t part = 0; part < PARTS; part++) {
			shown[part] += count_shown(seen, part * (AGENTS / PARTS), AGENTS / PARTS);
		}
	}
	double expected = (double)STEPS * GRID_CROWD / PARTS;
	for (int part = 0; part < PARTS; part++) {
		assert_near(shown[part], expected, 4 * sqrt(expected));
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(every_agent_is_shown_once_while_no_cell_is_crowded),
		GPU_TEST(crowded_cells_show_a_bounded_sample_and_their_neighbours_everyone),
		GPU_TEST(the_sample_does_not_depend_on_the_order_of_the_agents),
		GPU_TEST(the_sample_favours_no_part_of_the_crowd),
	};
	return RUN_GPU_TESTS(tests);
}
