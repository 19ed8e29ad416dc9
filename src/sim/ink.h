/*
 * Draws the agents of the 2D systems. A system's pass adds antialiased shapes to per-pixel sums
 * with integer atomics. One more pass then updates the fading trails, paints the canvas and clears
 * the sums. The shaders are in shaders/sim/ink/.
 */
#pragma once

#include "sim/sim.h"

/* The list of a system that draws with ink includes this one. */
extern const struct pass_list ink_passes;

struct ink {
	GLuint sums, trails;
	const GLuint *programs;
};

/* `trails` is the value of the system's parameter of that name, here and in ink_end. */
void ink_init(struct ink *ink, struct sim *sim, double trails);

/* Resamples the trails of `from`, which `from_sim` draws, into those of `to`. */
void ink_carry_over(
	struct ink *to, struct sim *to_sim, const struct ink *from, const struct sim *from_sim);

/* Binds the sums, for passes that include sim/ink/ink.glsl. */
void ink_begin(const struct ink *ink);
/* Paints the canvas. Begins and ends with a barrier. */
void ink_end(const struct ink *ink, struct sim *sim, double trails);
