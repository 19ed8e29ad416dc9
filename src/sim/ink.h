/*
 * Drawing for 2D crowds. Agents add antialiased shapes to a sheet with integer atomics; one pass
 * then adds fading trails, paints the canvas and wipes the sheet. See shaders/sim/ink/.
 */
#pragma once

#include "sim/sim.h"

struct ink {
	GLuint sheet, trails;
	GLuint resolve_program;
};

/* `trails` is the value of that parameter, here and below. */
void ink_init(struct ink *ink, struct sim *sim, double trails);

/* Binds the sheet, for passes that include sim/ink/ink.glsl. */
void ink_begin(const struct ink *ink);
/* Paints the canvas. Begins and ends with a barrier. */
void ink_end(const struct ink *ink, struct sim *sim, double trails);
