/* Tells the references which agents a thinned grid shows. See shaders/gpu/thinning.glsl. */
#pragma once

#include "gpu/grid.h"
#include "shader_maths.h"

/* A struct of zeros shows every agent. */
struct shown {
	uint32_t key;
	double share;
};

/* Returns the offset in the grid's counts of one word of the thinning state. */
static inline size_t thinning_word_offset(const struct neighbour_grid *grid, uint32_t word) {
	return grid->scan.bytes - sizeof(uint32_t) * (THINNING_WORDS - word);
}

/* Returns which agents the last grid shows. `thinning` is that of the step that built it. */
static inline struct shown shown_by(
	const struct neighbour_grid *grid, struct grid_thinning thinning) {
	float share = 0;
	size_t offset = thinning_word_offset(grid, THINNING_SEARCHED);
	assert_true(buffer_read(grid->scan.counts, offset, &share, sizeof(share)));
	return (struct shown){thinning.key, share};
}

static inline bool is_shown(struct shown shown, uint32_t id) {
	return shown.share == 0 || fraction(hash2(id, shown.key)) < shown.share;
}

/* Returns how many agents each one that is shown stands for. */
static inline double stands_for(struct shown shown) {
	return shown.share == 0 ? 1 : 1 / shown.share;
}

/* Runs a probe in which every agent adds to the grid's tally. All that it reads must be bound. */
static inline double mean_tally(const struct neighbour_grid *grid, GLuint program) {
	size_t bytes = grid->scan.bytes;
	const void *before = download(grid->scan.counts, bytes);
	grid_bind(grid);
	compute_items(program, grid->agents, GROUP_SIZE);
	const uint32_t *after = download(grid->scan.counts, bytes);
	upload(grid->scan.counts, before, bytes);
	uint32_t tally = after[thinning_word_offset(grid, THINNING_TALLY) / sizeof(*after)];
	return (double)tally / grid->agents;
}
