/* Writes a plant's mesh as CSV or as a Wavefront OBJ, for `throng render --dump`. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "gpu/gpu.h"

#define GROWTH_CSV_HEADER "x,y,vx,vy,z,vz,id,kind"

struct growth_dump {
	GLuint rows; /* the output of shaders/sim/growth/dump.comp */
	GLuint rings;
	uint32_t count; /* the nodes in use */
};

/* Both read buffers back, which waits for the GPU, and return false if that fails. */
bool growth_write_csv(struct growth_dump dump, FILE *file);
bool growth_write_obj(struct growth_dump dump, FILE *file);
