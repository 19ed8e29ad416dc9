/* Tag's state, for its own code and its tests. It mirrors shaders/sim/tag/tag.glsl. */
#pragma once

#include "sim/ink.h"

enum tag_param {
#define PARAM(id, ...) TAG_##id,
#include "sim/tag/params.def"
#undef PARAM
};

/* No runner has this id. */
#define TAG_NOBODY UINT32_MAX
/* A runner's velocity component of this much is its full speed. */
#define TAG_FULL_SPEED 1023
/* The most taggers that a runner or a cell looks at. With no more in play, each looks at all. */
#define TAG_DISTRICT_MAX 96

/* Positions are fractions of the world, out of 2^32, so that overflow wraps them. */
struct runner {
	uint32_t x, y;
	/* 11 signed bits each of vx and vy; then 1 + the tagger that must spare it, or 0. */
	uint32_t motion;
	uint32_t id;
};

/* A catch swaps who the agents are, so a tagger keeps its index and the count never changes. */
struct tagger {
	uint32_t x, y;
	uint32_t spared; /* the id of the runner that tagged it */
	float sight; /* px: its nearest runner is no farther than this */
	float vx, vy; /* in its own full speeds */
	float since_catch; /* s */
	uint32_t caught_x, caught_y;
	uint32_t id;
};

struct tag_block {
	BLOCK_ALIGNED float world[2];
	int32_t cells[2];
	uint32_t agents, key;
	uint32_t life_clock, life_step;
	float agility, tagger_agility;
	float speck_area;
	int32_t taggers;
	int32_t districts[2];
	int32_t district_side;
};

struct tag {
	struct sim sim;
	struct tag_block block;
	GLuint runners, taggers, claims;
	GLuint occupied, districts, shortlists;
	GLuint noise;
	struct ink ink;
	struct {
		GLuint seed, sight, district, shortlist, run, chase, draw;
	} programs;
};

extern const struct system tag_system;
