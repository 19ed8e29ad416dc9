/* The state of a growth system, its parameters and its bindings, which stepping and drawing share.
 */
#pragma once

#include "gpu/multisample.h"
#include "gpu/scan.h"
#include "sim/growth/types.h"
#include "sim/sim.h"

/* Storage bindings. Drawing needs no more than eight, because it reuses some of a step's. */
enum {
	STORAGE_PREVIOUS,
	STORAGE_CURRENT,
	STORAGE_RINGS,
	STORAGE_WOOD,
	STORAGE_PLANT,
	STORAGE_EDITS,
	STORAGE_CELL_COUNTS,
	STORAGE_SPLITS,
	STORAGE_NEXT_DEPTHS = STORAGE_PREVIOUS,
	STORAGE_VERTICES = STORAGE_EDITS,
	STORAGE_DEPTHS = STORAGE_CELL_COUNTS,
	STORAGE_ACCUMULATION = STORAGE_SPLITS,
	STORAGE_OUTLINES = STORAGE_PREVIOUS,
	STORAGE_CAMERA = STORAGE_EDITS,
	STORAGE_LIGHTS = STORAGE_CELL_COUNTS,
	STORAGE_INDICES = STORAGE_CELL_COUNTS,
	STORAGE_INDEX_PLACES = STORAGE_SPLITS,
};

struct growth {
	struct sim sim;
	struct growth_block block;
	double orbit, sway_phases[2]; /* turns */

	GLuint nodes[2]; /* block.newer is the index of the newer copy */
	GLuint rings, wood, edits, plant;
	struct prefix_scan scan; /* numbers the splits of a step, and the indices of a frame */
	GLuint cell_counts; /* the nodes in each cell of the volumes */
	GLuint density, sky; /* volumes: how much has grown at a place, and how much sky it sees */

	GLuint vertices; /* the nodes, projected and lit; a dump also writes its rows here */

	/* The compute path */
	GLuint depths[2]; /* one is drawn into while the other is cleared */
	int current_depths;
	GLuint accumulation; /* the lines and lights, summed at each pixel */

	/* The raster path */
	GLuint camera; /* a uniform block that a pass writes */
	GLuint mesh_vertices, light_vertices;
	GLuint indices, outlines; /* of the triangles or the wires, and of the outlines */
	struct multisample target;
	bool has_picture;
	uint64_t drawn_step; /* sim.steps when that picture was drawn */
};

extern const struct param growth_params[GROWTH_PARAM_COUNT];

/* Binds the mesh, the plant and the volumes, as a step's passes expect them. */
void growth_bind_state(const struct growth *growth);
