#include "slime_reference.h"

#define DISH_RADIUS 510.0
#define GRAIN_TURN 25.0
#define POINTER_TURN 40.0
#define POINTER_PUSH 150.0
#define SHOCK_TURN 30.0
#define SHOCK_PUSH 700.0
#define MOMENTUM 0.7
#define FOOD_LEVEL 8.0
#define OUT_OF_BOUNDS (-1e6)

/* Covers 8-bit bilinear weights and a 16-bit result, on a trail as smooth as the tests'. */
#define SCENT_MARGIN 0.008
#define EDGE_MARGIN 0.1 /* px */

struct traits {
	double distance, angle, turn, stride;
};

/* One agent's step in progress. */
struct walk {
	const struct slime_world *world;
	const double *v;
	vec2 size, place, forward;
	int species;
	bool unsure;
};

struct slime_state slime_unpack(struct slime_agent agent) {
	return (struct slime_state){
		.place = xy(agent.x >> 12, agent.y >> 12) * 0x1p-20,
		.heading = (agent.x & 0xfff) / 4096.0,
		.slip = remainder((agent.y >> 6 & 0x3f) / 64.0 + 0.001, 1) - 0.001,
		.name = agent.y & 0x3f,
	};
}

int slime_species(const double *values, uint32_t name) {
	return (int)(name * values[SLIME_species] / 64);
}

static vec2 centred(const struct walk *walk, vec2 place) {
	return times(place - xy(0.5, 0.5), walk->size);
}

static bool within_edges(struct walk *walk, vec2 place) {
	if (walk->v[SLIME_edges] == 0) {
		return true;
	}
	vec2 at = centred(walk, place);
	double depth = walk->v[SLIME_edges] == 2
		? DISH_RADIUS - cabs(at)
		: fmin(creal(walk->size) / 2 - fabs(creal(at)), cimag(walk->size) / 2 - fabs(cimag(at)));
	walk->unsure |= fabs(depth) < EDGE_MARGIN;
	return depth > 0;
}

/* One species' trail, averaged over a sensor's disc. */
static double disc_mean(const struct walk *walk, vec2 place, int species) {
	double sum = 0;
	for (int tap = 0; tap < 7; tap++) {
		vec2 aside = tap == 6 ? 0 : direction(TAU * tap / 6) * 0.76 * walk->v[SLIME_sensor_size];
		sum += sample(walk->world->trail, place + over(aside, walk->size), species, true);
	}
	return sum / 7;
}

/* That average is taken at the middles of cells, and interpolated between them. */
static double felt_at(const struct walk *walk, vec2 place, int species) {
	vec2 cells = xy(walk->world->trail.width, walk->world->trail.height);
	vec2 at = times(place, cells) - xy(0.5, 0.5);
	double sum = 0;
	for (int corner = 0; corner < 4; corner++) {
		vec2 cell = xy(floor(creal(at)) + (corner & 1), floor(cimag(at)) + (corner >> 1));
		sum += (1 - fabs(creal(at - cell))) * (1 - fabs(cimag(at - cell))) *
			disc_mean(walk, over(cell + xy(0.5, 0.5), cells), species);
	}
	return sum;
}

static double sense(struct walk *walk, vec2 offset) {
	const double *v = walk->v;
	vec2 sensor = walk->place + over(offset, walk->size);
	double scent = 0;
	for (int other = 0; other < v[SLIME_species]; other++) {
		scent += liking_of(&v[SLIME_liking], walk->species, other) * felt_at(walk, sensor, other);
	}
	double level = v[SLIME_avoid_level];
	return within_edges(walk, sensor) ? level - fabs(level - scent) : OUT_OF_BOUNDS;
}

static double beyond_frontier(const struct walk *walk) {
	const double *v = walk->v;
	const double *phases = walk->world->slime->phases;
	double x = TAU * creal(walk->place);
	double y = TAU * cimag(walk->place);
	double swell = 70 * sin(phases[0] + x + y) + 55 * sin(phases[1] + 2 * x - y) +
		45 * sin(phases[2] + x - 2 * y) + 30 * sin(phases[3] + 3 * x + 2 * y);
	vec2 at = centred(walk, walk->place);
	double share = v[SLIME_frontier_share];
	const double depths[] = {-INFINITY, swell + (share - 0.5) * 400,
		share * 800 - cabs(at) + 0.3 * swell,
		share * cimag(walk->size) / 2 - fabs(cimag(at)) + 0.6 * swell};
	return smoothstep(-0.5, 0.5, depths[(int)v[SLIME_frontier]] / v[SLIME_frontier_width]);
}

static struct traits traits_here(const struct walk *walk) {
	const double *v = walk->v;
	vec2 felt = walk->place + over(walk->forward * v[SLIME_dense_probe], walk->size);
	double level = felt_at(walk, felt, walk->species) / v[SLIME_dense_level];
	double dense = 1 / (1 + pow(fmax(level, 0.01), -v[SLIME_dense_sharpness]));
	double beyond = beyond_frontier(walk);
	double scale = pow(v[SLIME_species_scale], walk->species / fmax(v[SLIME_species] - 1, 1));
#define SCALED(name) (mix(1, v[SLIME_dense_##name], dense) * mix(1, v[SLIME_beyond_##name], beyond))
	return (struct traits){
		.distance = v[SLIME_sensor_distance] * SCALED(distance) * scale,
		.angle = radians(v[SLIME_sensor_angle]) * SCALED(angle),
		.turn = radians(v[SLIME_turn_rate]) * SIM_DT * SCALED(turn),
		.stride = v[SLIME_speed] * SIM_DT * SCALED(speed) * scale,
	};
#undef SCALED
}

static vec2 to_pointer(const struct walk *walk) {
	const double *v = walk->v;
	return times(xy(v[SLIME_pointer_x], v[SLIME_pointer_y]) - walk->place, walk->size) /
		v[SLIME_pointer_radius];
}

static vec2 push_of(const struct walk *walk) {
	return swell_at(&walk->world->shocks, times(walk->place, walk->size), walk->size).push;
}

/* In px a second. */
static vec2 drift(const struct walk *walk) {
	const double *v = walk->v;
	vec2 to = to_pointer(walk);
	vec2 box = v[SLIME_edges] == 2 ? xy(2 * DISH_RADIUS, 2 * DISH_RADIUS) : walk->size;
	return POINTER_PUSH * v[SLIME_pointer_force] * to * exp(-dot2(to, to)) +
		v[SLIME_vortex] * vortex_at(centred(walk, walk->place), box) + SHOCK_PUSH * push_of(walk);
}

/* Radians a second. */
static double outside_turn(const struct walk *walk) {
	const double *v = walk->v;
	const double *phases = walk->world->slime->phases;
	double x = TAU * creal(walk->place);
	double y = TAU * cimag(walk->place);
	const double bends[] = {0, carg(centred(walk, walk->place)) + TAU / 4,
		0.7 * sin(2 * x + y + phases[1]) + 0.5 * sin(x - y + phases[2])};
	double grain = radians(v[SLIME_grain_angle]) + bends[(int)v[SLIME_grain]];
	vec2 to = to_pointer(walk);
	return radians(v[SLIME_curl]) + SHOCK_TURN * cross2(walk->forward, push_of(walk)) +
		GRAIN_TURN * v[SLIME_anisotropy] * sin(2 * (grain - carg(walk->forward))) +
		POINTER_TURN * v[SLIME_pointer_force] * exp(-dot2(to, to)) *
		cross2(walk->forward, unit2(to));
}

static bool near_tie(double a, double b) {
	return fabs(a - b) < SCENT_MARGIN && a != OUT_OF_BOUNDS;
}

/* 1 is clockwise on the screen. */
static int choose_side(struct walk *walk, struct traits traits, bool coin) {
	vec2 reach = walk->forward * traits.distance;
	double ahead = sense(walk, reach);
	double left = sense(walk, reach * direction(-traits.angle));
	double right = sense(walk, reach * direction(traits.angle));
	walk->unsure |= near_tie(ahead, left) || near_tie(ahead, right);
	if (ahead >= left && ahead >= right) {
		return 0;
	}
	if (ahead < left && ahead < right) {
		return coin ? -1 : 1;
	}
	return right > left ? 1 : -1;
}

struct slime_outcome slime_reference_move(
	const struct slime_world *world, struct slime_agent agent) {
	const double *v = world->values;
	struct slime_state state = slime_unpack(agent);
	uint32_t fate = hash2(agent.x + world->slime->block.key, agent.y);
	if (fate * 0x1p-32 < 1 - exp(-SIM_DT / v[SLIME_lifetime])) {
		return (struct slime_outcome){state, .reborn = true};
	}
	uint32_t luck = fate * 0x9e3779b1U;
	struct walk walk = {world, v, world_of(&world->slime->sim), state.place,
		direction(TAU * state.heading), slime_species(v, state.name), false};
	struct traits traits = traits_here(&walk);
	double turn = choose_side(&walk, traits, fate & 0x10000) * traits.turn *
			(1 - v[SLIME_turn_jitter] * unorm8(luck, 0)) +
		(radians(v[SLIME_wander]) * (2 * unorm8(luck, 1) - 1) + outside_turn(&walk)) * SIM_DT;
	state.heading += turn / TAU;

	double slip = remainder(state.slip - turn / TAU, 1);
	walk.unsure |= v[SLIME_inertia] > 0 && fabs(slip) > 0.499;
	state.slip = v[SLIME_inertia] > 0 ? slip * exp(-SIM_DT / v[SLIME_inertia]) : 0;
	vec2 motion = (1 - MOMENTUM) * direction(TAU * state.heading) +
		MOMENTUM * direction(TAU * (state.heading + state.slip));
	state.place += over(motion * traits.stride + drift(&walk) * SIM_DT, walk.size);

	bool reborn = !within_edges(&walk, walk.place);
	if (!within_edges(&walk, state.place)) {
		state.place = walk.place;
		state.heading = (fate >> 8 & 0xfff) / 4096.0;
	}
	return (struct slime_outcome){state, reborn, walk.unsure};
}

/* The food is fitted whole into the picture. */
static double food_at(const struct slime_world *world, vec2 place) {
	if (!world->food.at) {
		return 0;
	}
	vec2 fit = over(world_of(&world->slime->sim), xy(world->food.width, world->food.height));
	vec2 at = times(place - xy(0.5, 0.5), fit) / fmin(creal(fit), cimag(fit));
	bool inside = fmax(fabs(creal(at)), fabs(cimag(at))) <= 0.5;
	return inside ? sample(world->food, at + xy(0.5, 0.5), 0, false) : 0;
}

/* The blur's two numbers are taken as given. Another test measures the spread that they make. */
static double blurred(const struct slime_world *world, vec2 place, int channel) {
	const struct slime_block *block = &world->slime->block;
	vec2 cells = xy(world->trail.width, world->trail.height);
	double around = 0;
	for (int corner = 0; corner < 4; corner++) {
		vec2 offset = xy(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1) * block->blur_reach;
		bool wrap = world->values[SLIME_edges] == 0;
		around += sample(world->trail, place + over(offset, cells), channel, wrap) / 4;
	}
	return mix(sample(world->trail, place, channel, true), around, block->blur_share);
}

struct texels slime_reference_trail(
	const struct slime_world *world, const struct slime_agent *agents) {
	const struct sim *sim = &world->slime->sim;
	const double *v = world->values;
	struct texels counts = blank_texels(sim->width, sim->height);
	for (uint32_t i = 0; i < sim->agents; i++) {
		/* A cell goes by the top 18 bits of a position. */
		uint32_t column = (agents[i].x >> 14) * sim->width >> 18;
		uint32_t row = (agents[i].y >> 14) * sim->height >> 18;
		counts.at[row * sim->width + column][slime_species(v, agents[i].y & 0x3f)]++;
	}
	double even = sim->agents / (v[SLIME_species] * sim->width * sim->height);
	struct texels next = blank_texels(sim->width, sim->height);
	for (int cell = 0; cell < sim->width * sim->height; cell++) {
		int row = cell / sim->width;
		vec2 place = xy((cell % sim->width + 0.5) / sim->width, (row + 0.5) / sim->height);
		for (int channel = 0; channel < v[SLIME_species]; channel++) {
			double old = blurred(world, place, channel);
			double fed = counts.at[cell][channel] / even * (1 + v[SLIME_crowding]) /
					(1 + v[SLIME_crowding] * fmax(old, 0)) +
				FOOD_LEVEL * v[SLIME_food_force] * food_at(world, place);
			next.at[cell][channel] = (float)mix(fed, old, exp(-v[SLIME_decay] * SIM_DT));
		}
	}
	return next;
}
