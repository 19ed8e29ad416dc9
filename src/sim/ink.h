/*
 * Drawing for 2D crowds. Agents add antialiased shapes to a sheet with integer atomics; one pass
 * then adds fading trails, paints the canvas and wipes the sheet. See shaders/sim/ink/.
 */
#pragma once

#include "sim/sim.h"

/* The list of a system that draws with ink includes this one. */
extern const struct pass_list ink_passes;

struct ink {
	GLuint sheet, trails;
	const GLuint *programs;
};

/* `trails` is the value of that parameter, here and below. */
void ink_init(struct ink *ink, struct sim *sim, double trails);

/* Resamples the trails of `from`, which `from_sim` draws, into those of `to`. */
void ink_carry_over(
	struct ink *to, struct sim *to_sim, const struct ink *from, const struct sim *from_sim);

/* Binds the sheet, for passes that include sim/ink/ink.glsl. */
void ink_begin(const struct ink *ink);
/* Paints the canvas. Begins and ends with a barrier. */
void ink_end(const struct ink *ink, struct sim *sim, double trails);
