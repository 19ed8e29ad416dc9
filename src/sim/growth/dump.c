/* Reads a plant's mesh back from the GPU, and formats it as CSV or OBJ. */
#include "sim/growth/dump.h"

#include <stdlib.h>

#include "gpu/compute.h"
#include "sim/growth/types.h"

/* What dump.comp writes for a node. The last of `at` is 1 for a source. */
struct dumped_node {
	float at[4], velocity[4];
};

bool growth_write_csv(struct growth_dump dump, FILE *file) {
	struct dumped_node *rows = buffer_copy_out(dump.rows, dump.count * sizeof(*rows));
	for (uint32_t i = 0; rows && i < dump.count; i++) {
		const float *at = rows[i].at;
		const float *v = rows[i].velocity;
		fprintf(file, "%.6f,%.6f,%.6f,%.6f,%.6f,%.6f,%u,%d\n", at[0], at[1], v[0], v[1], at[2],
			v[2], i, at[3] > 0);
	}
	bool ok = rows != NULL;
	free(rows);
	return ok;
}

static void write_faces(FILE *file, const struct ring *ring, uint32_t node) {
	for (uint32_t i = 0; i < ring->count; i++) {
		uint32_t b = ring->nodes[i];
		uint32_t c = ring->nodes[(i + 1) % ring->count];
		/* A face is written by its corner of highest index. NO_NODE is higher than any index. */
		if (b < node && c < node) {
			fprintf(file, "f %u %u %u\n", node + 1, b + 1, c + 1);
		}
	}
}

bool growth_write_obj(struct growth_dump dump, FILE *file) {
	struct dumped_node *rows = buffer_copy_out(dump.rows, dump.count * sizeof(*rows));
	struct ring *rings = buffer_copy_out(dump.rings, dump.count * sizeof(*rings));
	bool ok = rows && rings;
	if (ok) {
		fputs("# Grown by Throng. Metres, y up.\no growth\n", file);
		for (uint32_t i = 0; i < dump.count; i++) {
			fprintf(file, "v %.6f %.6f %.6f\n", rows[i].at[0], rows[i].at[1], rows[i].at[2]);
		}
		for (uint32_t i = 0; i < dump.count; i++) {
			write_faces(file, &rings[i], i);
		}
	}
	free(rows);
	free(rings);
	return ok;
}
