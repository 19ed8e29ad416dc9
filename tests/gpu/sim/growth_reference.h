/* The CPU reference for growth: one node's step in double precision, and a check of the mesh. */
#pragma once

#include "sim/growth/growth.h"
#include "vec3.h"

struct mesh {
	uint32_t count;
	struct mesh_node *nodes, *older; /* after the last step, and the one before */
	struct ring *rings;
};

/* Returns what is wrong, or NULL for a disc: symmetric links, triangles that agree, and one rim. */
const char *mesh_fault(const struct mesh *mesh);

/* A node's heat after a step in which no source heats it and no edge is split. */
int32_t reference_heat(const struct mesh *mesh, uint32_t node, double cooling);
/* How far a step moves a warm node of a mesh without splicing, away from any tip. */
vec3 reference_stretch(const struct mesh *mesh, uint32_t node);
/* How far a step moves an inner node of a rim-grown mesh, without light, crowding or ground. */
vec3 reference_buckle(const struct mesh *mesh, uint32_t node, double edge, double stiffness);

bool is_on_rim(const struct mesh *mesh, uint32_t node);
vec3 position_of(const struct mesh_node *node);
