/* Growth's state, for its own code and its tests. It mirrors shaders/sim/growth/growth.glsl. */
#pragma once

#include "gpu/scan.h"
#include "sim/sim.h"

enum growth_param {
#define PARAM(id, ...) GROWTH_##id,
#include "sim/growth/params.def"
#undef PARAM
};

/* In a ring, the gap at the mesh's edge. */
#define GROWTH_NONE UINT32_MAX
#define GROWTH_RING_MAX 11
#define GROWTH_FULL_HEAT (1 << 20)

/* What neighbours read. Each step makes a new copy from the last. */
struct node {
	float at[3];
	int32_t heat;
	uint32_t normal, owner;
	float curve;
	uint32_t cell;
};

/* Neighbours, anticlockwise from outside. Two in a row, and the node, make a triangle. */
struct ring {
	uint32_t count;
	uint32_t nodes[GROWTH_RING_MAX];
};

struct wood {
	float core[3];
	float born;
};

struct tip {
	float at[3], radius;
	float heading[3], left;
	float tail[3];
	uint32_t node;
	float side[3];
	uint32_t vigour;
	uint32_t wake, share, hops;
	float ended;
};

/* The tips follow it in the same buffer. */
struct plant {
	uint32_t count[2];
	int32_t last_growth, unused;
	int32_t bounds[4];
	float framing[2][4];
};

struct growth_block {
	BLOCK_ALIGNED float gust[4];
	float sway[4];
	uint32_t capacity, tips, key, life_key;
	uint32_t now, side, rings, sky_slice;
	float edge, rewound, orbit, orbit_step;
};

struct growth {
	struct sim sim;
	struct growth_block block;
	double orbit, sway_phases[2]; /* turns */
	GLuint nodes[2]; /* block.side is the newer */
	GLuint rings, wood, plant, claims, crowd;
	GLuint density, sky;
	struct scan scan;
	GLuint poses, depths[2], ink;
	int depth_side;
	struct {
		GLuint seed, curve, steer, relax, settle, splice, density, sky;
		GLuint pose, solid, ink, compose, shape;
	} programs;
};

extern const struct system growth_system;

/* plan.c: the longest edge, the number of tips and the size of the disc that use the pool well. */
void growth_plan(const struct sim *sim, struct growth_block *block);
/* The nodes in a disc of that many rings. */
uint32_t growth_disc_nodes(uint32_t rings);

/* growth.c: fills `poses` with each node's place in the world, and returns how many are in use. */
uint32_t growth_shape(struct growth *growth);

/* dump.c */
bool growth_dump(struct sim *sim, FILE *file);
bool growth_dump_mesh(struct sim *sim, FILE *file);
