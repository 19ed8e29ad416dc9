/* For the references: which agents a thinned grid shows. See shaders/gpu/thinning.glsl. */
#pragma once

#include "gpu/grid.h"
#include "mirror.h"

/* All zeros shows every agent. */
struct shown {
	uint32_t key;
	double share;
};

/* The counts end with the share that is shown, and the tally. */
static inline size_t counts_bytes(const struct grid *grid) {
	GLint bytes = 0;
	glBindBuffer(GL_COPY_READ_BUFFER, grid->scan.counts);
	glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &bytes);
	return (size_t)bytes;
}

/* Of the grid that was built last, by a step with this `thinning`. */
static inline struct shown shown_by(const struct grid *grid, struct grid_thinning thinning) {
	float share = 0;
	size_t offset = counts_bytes(grid) - 2 * sizeof(share);
	assert_true(buffer_read(grid->scan.counts, offset, &share, sizeof(share)));
	return (struct shown){thinning.key, share};
}

static inline bool is_shown(struct shown shown, uint32_t id) {
	return shown.share == 0 || fraction(hash2(id, shown.key)) < shown.share;
}

/* How many agents each one that is shown stands for. */
static inline double stands_for(struct shown shown) {
	return shown.share == 0 ? 1 : 1 / shown.share;
}

/* Runs a probe in which every agent adds to the grid's tally. All that it reads must be bound. */
static inline double mean_tally(const struct grid *grid, GLuint program) {
	size_t bytes = counts_bytes(grid);
	const void *before = download(grid->scan.counts, bytes);
	grid_bind(grid);
	compute_items(program, grid->agents, GROUP_SIZE);
	const uint32_t *after = download(grid->scan.counts, bytes);
	upload(grid->scan.counts, before, bytes);
	uint32_t tally = after[bytes / sizeof(*after) - 1];
	return (double)tally / grid->agents;
}
