/*
 * Draws the agents of the 2D systems. A system's pass adds antialiased shapes to per-pixel sums
 * with integer atomics. One more pass then updates the fading trails, paints the canvas and clears
 * the sums. The shaders are in shaders/sim/ink/.
 */
#pragma once

#include "sim/sim.h"

/* The members of a row that a system's passes.def must have, if the system draws with ink. */
#define INK_RESOLVE_PASS .path = "sim/ink/resolve.comp", .updates = "InkSums Trails"

struct ink {
	struct sim *sim;
	int resolve_pass, trails_param; /* the system's indices of that row, and of `trails` */
	GLuint sums, trails;
};

void ink_init(struct ink *ink, struct sim *sim, int resolve_pass, int trails_param);

/* Stretches the trails of `from` to fill those of `to`. */
void ink_carry_over(struct ink *to, const struct ink *from);

/* Binds the sums, for passes that include sim/ink/ink.glsl. */
void ink_begin(const struct ink *ink);
/* Paints the canvas. Begins and ends with a barrier. */
void ink_end(const struct ink *ink);
