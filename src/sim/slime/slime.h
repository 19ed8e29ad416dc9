/* Slime's state, for its own code and its tests. It mirrors shaders/sim/slime/slime.glsl. */
#pragma once

#include "gpu/scan.h"
#include "sim/sim.h"

enum slime_param {
#define PARAM(id, ...) SLIME_##id,
#include "sim/slime/params.def"
#undef PARAM
};

/*
 * The top 20 bits of each word are the position, as a fraction of the world. Below them, `x` holds
 * the heading in 4096ths of a turn; `y` holds the slip from heading to course in 64ths of a turn,
 * and then 6 bits that never change: they choose the species, and keep two agents that meet from
 * drawing the same random numbers for ever after.
 */
struct slime_agent {
	uint32_t x, y;
};

struct slime_block {
	BLOCK_ALIGNED float liking[4][4];
	float sparse[4], dense[4], beyond[4];
	float phases[4];
	float world[2], per_px[2];
	int32_t field[2];
	float food_fit[2];
	float grain[2];
	uint32_t agents, key;
	uint32_t mortality, tile_columns;
	float per_count, survival;
	float blur_reach, blur_share;
	float freshness, softening;
	float course_memory, steadiness;
	uint32_t halved;
};

struct slime {
	struct sim sim;
	struct slime_block block;
	GLenum format;
	GLuint agents[2]; /* the first is current, the second is the sort's copy */
	GLuint deposits, homes;
	GLuint trail[2], density[2];
	int latest; /* of trail and density */
	GLuint food;
	struct scan tiles;
	uint32_t tile_count;
	uint32_t chunk; /* agents a group */
	uint32_t sort_parts;
	double phases[4];
	double unsorted; /* how stale the order is; 1 is due a sort */
	bool sorting;
	bool sort_planned; /* `tiles` says where each agent is to go */
	bool drawn; /* at least once */
	struct {
		GLuint seed, scent, move, lean_move, field, tally, sort, shade, shocked_shade;
	} programs;
};

extern const struct system slime_system;
