/* Growth's rules for one node, in plain double precision, and what makes a mesh sound. */
#pragma once

#include "sim/growth/growth.h"
#include "vec3.h"

struct mesh {
	uint32_t count;
	struct node *nodes, *older; /* after the last step, and the one before */
	struct ring *rings;
};

/* NULL if it is a disc: symmetric links, triangles that agree, and one rim. Else what is wrong. */
const char *mesh_fault(const struct mesh *mesh);

/* After a step with no source and no splice. */
int32_t reference_heat(const struct mesh *mesh, uint32_t node, double cooling);
/* How far a step moves a warm node of a fixed sheet, away from any tip. */
vec3 reference_stretch(const struct mesh *mesh, uint32_t node);
/* The same within loose skin, with no light, crowding or ground. */
vec3 reference_buckle(const struct mesh *mesh, uint32_t node, double edge, double stiffness);

bool is_on_rim(const struct mesh *mesh, uint32_t node);
vec3 place_of(const struct node *node);
