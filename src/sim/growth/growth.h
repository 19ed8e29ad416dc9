/*
 * The growth system: a triangle mesh that grows into a tree, a coral or a lichen, draws back, and
 * sprouts again. It owns the GPU buffers and runs the passes of shaders/sim/growth/. Only tests
 * include this header.
 */
#pragma once

#include "gpu/scan.h"
#include "sim/growth/types.h"
#include "sim/sim.h"

struct growth {
	struct sim sim;
	struct growth_block block;
	double orbit, sway_phases[2]; /* turns */

	GLuint nodes[2]; /* block.newer is the index of the newer copy */
	GLuint rings, wood, edits, plant;
	struct prefix_scan scan; /* numbers the splits of a step */
	GLuint cell_counts; /* the nodes in each cell of the volumes */
	GLuint density, sky; /* volumes: how much has grown at a place, and how much sky it sees */

	GLuint vertices; /* the nodes, projected and lit */
	GLuint depths[2]; /* one is drawn into while the other is cleared */
	int current_depths;
	GLuint accumulation; /* the lines and lights, summed at each pixel */
};

extern const struct system growth_system;
