/* Chooses the boids' length on the canvas, and runs the passes that draw them. */
#include "sim/boids/draw.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "sim/boids/passes.h"
#include "sim/boids/step_block.h"

/* As in shaders/sim/boids/sprite.glsl. */
#define LOCATION_BOID_LENGTH 1

/*
 * A boid's length in canvas pixels, before its species' factor. The length is capped because the
 * cost of drawing grows with the area that is covered.
 */
static double drawn_length(const struct boids *boids) {
	const struct sim *sim = &boids->sim;
	double species = sim->values[BOIDS_species];
	double mean_square = 0;
	for (int i = 0; i < species; i++) {
		mean_square += pow(boids->block.sizes[i], 2) / species;
	}
	double count = boids_apparent_count(boids);
	double most = sqrt(BOIDS_COVER_MAX * sim->width * sim->height / (count * mean_square));
	double px = sim->values[BOIDS_size] * boids_zoom_for(sim, count);
	return fmin(px * sim->width / sim->world_width, most);
}

/* Runs a pass in which a team of threads draws each of `count` boids, with `extra_groups` after. */
static void draw_teams(
	const struct boids *boids, enum boids_pass pass, uint32_t count, uint32_t extra_groups) {
	GLuint program = boids->sim.programs[pass];
	double length = drawn_length(boids);
	glProgramUniform1f(program, LOCATION_BOID_LENGTH, (float)length);
	uint32_t team = compute_teams(boids->sim.pool.gpu, program, count, length);
	compute_items(program, divide_up(count * team, GROUP_SIZE) + extra_groups, 1);
}

void boids_draw(struct sim *sim) {
	struct boids *boids = (struct boids *)sim;
	bind_storage(0, boids->agents);
	bind_storage(1, boids->predators[0]);
	ink_begin(&boids->ink);
	/* A whole group draws each predator. */
	draw_teams(boids, BOIDS_PASS_DRAW, sim->agents, (uint32_t)sim->values[BOIDS_predators]);
	if (boids->fade_progress < 1 && boids->block.fade.dropped_count > 0) {
		bind_storage(0, boids->dropped);
		draw_teams(boids, BOIDS_PASS_DRAW_DROPPED, boids->block.fade.dropped_count, 0);
	}
	ink_end(&boids->ink, sim, sim->values[BOIDS_trails]);
}
