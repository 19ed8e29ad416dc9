/* Writes a flock's birds and falcons as CSV, for `throng render --dump`. */
#pragma once

#include "sim/sim.h"

#define MURMURATION_CSV_HEADER "x,y,vx,vy,z,vz,id,kind,roll"

/* Writes a row for each of `count` birds, and then for each falcon. Waits for the GPU. */
bool murmuration_write_csv(struct sim *sim, FILE *file, GLuint birds, uint32_t count, GLuint scene);
