/* Reads agents back from the GPU, sorts them, and hands them to a system's row writer. */
#include "sim/agent_dump.h"

#include <stdlib.h>

#include "gpu/compute.h"

static int compare_agents(const void *a, const void *b, void *size) {
	for (size_t i = *(const size_t *)size / sizeof(uint32_t); i-- > 0;) {
		uint32_t left = ((const uint32_t *)a)[i];
		uint32_t right = ((const uint32_t *)b)[i];
		if (left != right) {
			return left < right ? -1 : 1;
		}
	}
	return 0;
}

void *sim_read_agents(GLuint buffer, size_t count, size_t size) {
	void *agents = buffer_copy_out(buffer, count * size);
	if (agents) {
		qsort_r(agents, count, size, compare_agents, &size);
	}
	return agents;
}

bool sim_dump_rows(struct sim *sim, FILE *file, GLuint buffer, size_t count, size_t size,
	void (*row)(const struct sim *sim, FILE *file, const void *agent)) {
	if (count == 0) {
		return true;
	}
	char *agents = sim_read_agents(buffer, count, size);
	if (!agents) {
		return false;
	}
	for (size_t i = 0; i < count; i++) {
		row(sim, file, agents + i * size);
	}
	free(agents);
	return true;
}
