/* The mesh as it stands in the picture, for other programs. */
#include <stdlib.h>

#include "gpu/compute.h"
#include "sim/growth/growth.h"

struct sample {
	float at[4], velocity[4];
};

static void *fetch(GLuint buffer, size_t count, size_t size) {
	void *data = count ? malloc(count * size) : NULL;
	if (data && !buffer_read(buffer, 0, data, count * size)) {
		free(data);
		return NULL;
	}
	return data;
}

bool growth_dump(struct sim *sim, FILE *file) {
	struct growth *growth = (struct growth *)sim;
	uint32_t count = growth_shape(growth);
	struct sample *samples = fetch(growth->poses, count, sizeof(*samples));
	for (uint32_t i = 0; samples && i < count; i++) {
		const float *at = samples[i].at;
		const float *v = samples[i].velocity;
		fprintf(file, "%.6f,%.6f,%.6f,%.6f,%.6f,%.6f,%u,%d\n", at[0], at[1], v[0], v[1], at[2],
			v[2], i, at[3] > 0);
	}
	bool done = samples != NULL;
	free(samples);
	return done;
}

static void write_faces(FILE *file, const struct ring *ring, uint32_t node) {
	for (uint32_t i = 0; i < ring->count; i++) {
		uint32_t b = ring->nodes[i];
		uint32_t c = ring->nodes[(i + 1) % ring->count];
		/* Each once, by its youngest corner. The gap is younger than any. */
		if (b < node && c < node) {
			fprintf(file, "f %u %u %u\n", node + 1, b + 1, c + 1);
		}
	}
}

bool growth_dump_mesh(struct sim *sim, FILE *file) {
	struct growth *growth = (struct growth *)sim;
	uint32_t count = growth_shape(growth);
	struct sample *samples = fetch(growth->poses, count, sizeof(*samples));
	struct ring *rings = fetch(growth->rings, count, sizeof(*rings));
	bool done = samples && rings;
	if (done) {
		fputs("# Grown by Throng. Metres, y up.\no growth\n", file);
		for (uint32_t i = 0; i < count; i++) {
			fprintf(
				file, "v %.6f %.6f %.6f\n", samples[i].at[0], samples[i].at[1], samples[i].at[2]);
		}
		for (uint32_t i = 0; i < count; i++) {
			write_faces(file, &rings[i], i);
		}
	}
	free(samples);
	free(rings);
	return done;
}
