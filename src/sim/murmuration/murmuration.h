/*
 * Murmuration's state, for its own code and its tests.
 * It mirrors shaders/sim/murmuration/murmuration.glsl.
 */
#pragma once

#include "gpu/grid.h"
#include "sim/murmuration/route.h"
#include "sim/sim.h"

enum murmuration_param {
#define PARAM(id, ...) MURMURATION_##id,
#include "sim/murmuration/params.def"
#undef PARAM
};

/* The mean number of others that a bird may look at. */
#define MURMURATION_LOOK_BUDGET 768
#define FLOCKS_MAX 4
#define FALCONS_MAX 4
#define SCOUTS 1024
#define ROUTE_SAMPLES 32
#define EDDIES 8
#define RIPPLES 2
/* What 32767 stands for in a bird's velocity, in m/s, and in its roll, in radians. */
#define BIRD_SPEED_MAX 40.0
#define BIRD_ROLL_MAX 2.0

struct bird {
	int16_t velocity[3];
	int16_t roll; /* right wing down */
	uint16_t wing_phase;
	uint8_t effort; /* 0 glides, 255 flaps */
	uint8_t neighbours; /* how many it followed */
	uint8_t alarm_age; /* steps since it was alarmed; 0 when calm */
	uint8_t alarm_strength;
	uint16_t reach; /* the distance to the farthest of them, as a 16-bit float */
	float position[3];
	uint32_t id;
};

enum falcon_mode {
	FALCON_STALK,
	FALCON_STOOP,
	FALCON_WITHDRAW,
};

struct falcon {
	float position[3];
	float timer;
	float velocity[3];
	uint32_t mode;
	uint32_t prey;
	float roll, wing_phase;
	uint32_t id;
};

/* The falcon of a burst. */
struct stoop {
	float position[4], dive[4], velocity[4];
};

/* What the GPU works out about the scene as a whole. */
struct scene {
	struct falcon falcons[FALCONS_MAX];
	struct stoop stoops[SHOCKS_MAX];
	float cell_sizes[4]; /* by step number, modulo 4 */
	struct {
		float centre[4], strain[4];
	} flocks[FLOCKS_MAX];
	struct {
		float eye[4], aim[4];
	} cameras[2];
	float camera_framing[4], camera_motion[4];
	float scouts[SCOUTS][2][4];
};

struct murmuration_block {
	BLOCK_ALIGNED float routes[FLOCKS_MAX][ROUTE_SAMPLES][4];
	float stations[FLOCKS_MAX][4];
	float eddies[EDDIES][4];
	float ripples[RIPPLES][4];
	float wind[4];
	struct grid_thinning thinning;
	float cloud_drift[2];
	float size, scale;
	float altitude, stand_off;
	float orbit, aspect;
	float view, per_mass;
	uint32_t cell_mask, row_stride;
	uint32_t plane_stride, agents;
	uint32_t key, step;
};

struct murmuration {
	struct sim sim;
	struct murmuration_block block;
	GLuint agents; /* struct bird, in the order of the step before */
	GLuint bodies, states; /* the two halves of the same birds, in grid order */
	GLuint scene;
	GLuint mass, guide;
	GLuint sheet, trails, sky;
	GLuint no_trails; /* bound while they are not touched, so that they count as no traffic */
	GLuint noise;
	bool trailing; /* the last draw kept `trails` */
	int sky_width, sky_height;
	struct grid grid;
	struct route routes[FLOCKS_MAX];
	double eddy_phases[EDDIES], ripple_phases[RIPPLES], orbit, cloud_drift[2];
	struct {
		GLuint seed, fly, place, survey, weigh, guide, splat, sky, compose;
	} programs;
};

extern const struct system murmuration_system;

/* Surveys `agents` and sorts them into the grid, once the fly pass, or a test, has counted them. */
void murmuration_sort(struct murmuration *murmuration);
