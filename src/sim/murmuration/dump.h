/* Writes a flock's birds and falcons as CSV, for `throng render --dump`. */
#pragma once

#include "sim/sim.h"

#define MURMURATION_CSV_HEADER "x,y,vx,vy,z,vz,id,kind,roll"

/* Reads the two buffers back, which waits for the GPU, and writes a row for each bird and falcon.
 */
bool murmuration_write_csv(struct sim *sim, FILE *file, GLuint birds, GLuint scene);
