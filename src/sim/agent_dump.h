/* Reads a system's agents back in a repeatable order, to dump them. Both calls wait for the GPU. */
#pragma once

#include "sim/sim.h"

/*
 * Returns a copy of the agents in `buffer`, which the caller frees, or NULL. Their order on the GPU
 * depends on thread timing, so they are sorted by their 32-bit words, starting with the last word.
 * An agent's id should therefore be its last word.
 */
void *sim_read_agents(GLuint buffer, size_t count, size_t size);

/* Calls `row` for each agent in that order. Returns false if the agents cannot be read. */
bool sim_dump_rows(struct sim *sim, FILE *file, GLuint buffer, size_t count, size_t size,
	void (*row)(const struct sim *sim, FILE *file, const void *agent));
