#include "boids_reference.h"

#define PACE 2.5
#define SPEED_MIN 0.35
#define SPEED_MAX 2.5
#define PRESSURE_STEPS 16
#define PRESSURE_MAX 4.0
#define LIKING_STEPS 8
#define AVOIDANCE 14.0
#define POINTER 12.0
#define HUDDLE 3.0
#define SCATTER 70.0
#define SCATTER_ANGLE 0.9
#define SCATTER_PUSH 420.0
#define REGROUP 5.5
#define VORTEX_STEERING 0.006
#define PROBE 5.0

/* A share of the numbers compared, which covers a few roundings of a float. */
#define MARGIN 1e-6
/* px: 8-bit weights over a 4 px texel, and a 16-bit result. */
#define DISTANCE_ERROR 0.05

struct swimmer {
	const struct boids_world *world;
	const struct boids_block *block;
	const double *v;
	struct boid boid;
	vec2 size, at; /* px */
	vec2 velocity, forward;
	bool wraps;
	struct boid_outcome outcome;
};

struct seen {
	vec2 offset, velocity, pressure; /* offsets are in radii */
	double weight;
};

vec2 boid_position(struct boid boid) {
	return xy(boid.x & 0xffffff, boid.y & 0xffffff);
}

vec2 boid_velocity(struct boid boid) {
	return xy(boid.vx, boid.vy) / BOIDS_CRUISE;
}

static vec2 way_to(const struct swimmer *self, vec2 place) {
	return self->wraps ? shortest(place - self->at, self->size) : place - self->at;
}

static void notice(struct swimmer *self, struct seen *seen, struct boid other, vec2 offset) {
	const double *v = self->v;
	double squared = dot2(offset, offset);
	double depth = PRESSURE_STEPS * (1 - squared / square(v[BOIDS_personal_space]));
	seen->pressure += offset * fmax(floor(depth), 0) / PRESSURE_STEPS;

	double edge = cos(radians(v[BOIDS_perception_angle] / 2));
	double bearing = squared > 0 ? dot2(unit2(offset), self->forward) : 1;
	self->outcome.unsure |= fabs(squared - 1) < MARGIN ||
		(squared > 0 && depth > 0.5 && fabs(depth - rint(depth)) < PRESSURE_STEPS * MARGIN) ||
		(edge > -1 && fabs(bearing - edge) < MARGIN);
	if (squared < 1 && (bearing >= edge || edge == -1)) {
		double liking = liking_of(&v[BOIDS_liking], self->boid.name % 4, other.name % 4);
		liking = rint(liking * LIKING_STEPS) / LIKING_STEPS;
		seen->offset += liking * offset;
		/* It does not match the velocity of those that it avoids. */
		seen->velocity += fabs(liking) * (liking > 0 ? boid_velocity(other) : self->forward);
		seen->weight += fabs(liking);
	}
}

/* A boid counts itself among its neighbours. */
static struct seen look_around(struct swimmer *self) {
	const struct boids_block *block = self->block;
	double radius = self->v[BOIDS_radius] * block->zoom * block->ticks_a_px;
	vec2 ticks = xy(block->ticks[0], block->ticks[1]);
	struct seen seen = {0};
	for (uint32_t i = 0; i < block->agents; i++) {
		struct boid other = self->world->before[i];
		vec2 offset = boid_position(other) - boid_position(self->boid);
		offset = self->wraps ? shortest(offset, ticks) : offset;
		if (dot2(offset, offset) < square(radius + 1) &&
			is_shown(self->world->shown, other.name / 4)) {
			notice(self, &seen, other, offset / radius);
		}
	}
	return seen;
}

/* The phase of one of the four slow waves. */
static double wave(const struct swimmer *self, int i, vec2 *vector) {
	const vec2 vectors[] = {xy(1, 1), xy(2, -1), xy(1, -2), xy(3, 1)};
	*vector = vectors[i];
	return self->world->boids->phases[i] + TAU * dot2(vectors[i], over(self->at, self->size));
}

static vec2 flocking(struct swimmer *self, double fright) {
	const double *v = self->v;
	struct seen seen = look_around(self);
	double swell = 0;
	vec2 vector = 0;
	for (int i = 0; i < 4; i++) {
		swell += sin(wave(self, i, &vector));
	}
	double alignment =
		v[BOIDS_alignment] * (1 - v[BOIDS_restlessness] * smoothstep(0.2, 1.4, swell));
	vec2 pressure = seen.pressure * stands_for(self->world->shown) / v[BOIDS_personal_space];
	return v[BOIDS_cohesion] * (1 + HUDDLE * fright) * seen.offset / seen.weight +
		alignment * (seen.velocity / seen.weight - self->velocity) -
		v[BOIDS_separation] * unit2(pressure) * fmin(cabs(pressure), PRESSURE_MAX);
}

static vec2 fleeing(struct swimmer *self, double *fright) {
	vec2 steering = 0;
	for (int i = 0; i < self->v[BOIDS_predators]; i++) {
		const struct predator *predator = &self->world->predators[i];
		vec2 away = -way_to(self, xy(predator->x, predator->y)) / self->v[BOIDS_fear_radius];
		vec2 path = unit2(xy(predator->vx, predator->vy));
		double side = cross2(path, away);
		double squared = dot2(away, away);
		self->outcome.unsure |= squared < 1 && fabs(side) < 1e-3;
		steering +=
			unit2(unit2(away) + copysign(1, side) * I * path) * square(fmax(1 - squared, 0));
		*fright = fmax(*fright, 1 - squared / 4);
	}
	return self->v[BOIDS_fear] * steering;
}

/* The curl of a sum of waves. */
static vec2 current(const struct swimmer *self) {
	static const double strengths[] = {800, 560, 400, 280};
	vec2 slope = 0;
	for (int i = 0; i < 4; i++) {
		vec2 vector = 0;
		double phase = wave(self, i, &vector);
		slope += strengths[i] * cos(phase) * over(vector, self->size);
	}
	return -I * slope;
}

static vec2 seeking(const struct swimmer *self) {
	const double *v = self->v;
	vec2 steering = 0;
	for (int i = 0; i < v[BOIDS_goals]; i++) {
		const float *goal = self->block->goals[i];
		vec2 to = way_to(self, xy(goal[0], goal[1])) / v[BOIDS_goal_radius];
		double force = 2 * v[BOIDS_goal_force] * fmin(sqrt((double)self->block->zoom), 1);
		vec2 pull = force * (to - 0.2 * unit2(to)) +
			v[BOIDS_goal_swirl] * goal[3] * I * to / (cabs(to) + 0.2);
		steering += pull * goal[2] * exp(-dot2(to, to));
	}
	vec2 pointer = times(xy(v[BOIDS_pointer_x], v[BOIDS_pointer_y]), self->size);
	vec2 to = way_to(self, pointer) / v[BOIDS_pointer_radius];
	double against = self->boid.name % 2 ? -1 : 1;
	return steering + POINTER * v[BOIDS_pointer_force] * unit2(to) * exp(-dot2(to, to)) +
		current(self) * (v[BOIDS_current] + against * v[BOIDS_counterflow]);
}

static double clear_distance(const struct swimmer *self, vec2 offset) {
	vec2 at = self->at + offset;
	vec2 rest = self->size - at;
	struct texels obstacles = self->world->obstacles;
	return fmin(obstacles.at ? sample(obstacles, over(at, self->size), 0, false) : INFINITY,
		self->wraps ? INFINITY : fmin(fmin(creal(at), cimag(at)), fmin(creal(rest), cimag(rest))));
}

static vec2 avoidance(struct swimmer *self) {
	double near = fmin(1 - clear_distance(self, 0) / self->v[BOIDS_clearance], 1.5);
	if (near <= -0.01) {
		return 0;
	}
	vec2 slope = xy(clear_distance(self, PROBE) - clear_distance(self, -PROBE),
		clear_distance(self, PROBE * I) - clear_distance(self, -PROBE * I));
	vec2 away = unit2(slope);
	double approach = fmax(-dot2(self->forward, away), 0);
	double side = cross2(away, self->forward);
	double turn_error = self->world->obstacles.at ? 2 * DISTANCE_ERROR / cabs(slope) : 1e-4;
	self->outcome.unsure |= turn_error > 0.05 || (approach > 0 && fabs(side) < 2 * turn_error);
	self->outcome.slack = AVOIDANCE * SIM_DT * turn_error * (0.5 + 3 * near);
	near = fmax(near, 0);
	return AVOIDANCE * near * away * (approach + pow(near, 3) / 2 + copysign(approach, side) * I);
}

struct boid_outcome boids_reference_steer(const struct boids_world *world, struct boid boid) {
	const struct boids_block *block = &world->boids->block;
	struct swimmer self = {
		.world = world,
		.block = block,
		.v = world->values,
		.boid = boid,
		.size = world_of(&world->boids->sim),
		.at = boid_position(boid) / block->ticks_a_px,
		.velocity = boid_velocity(boid),
		.forward = unit2(boid_velocity(boid)),
		.wraps = world->values[BOIDS_edges] == 0,
	};
	double fright = 0;
	double haste = fmin(1 / sqrt((double)block->zoom), 3);
	vec2 steering = fleeing(&self, &fright) + seeking(&self);
	steering += avoidance(&self);
	vec2 eddy = self.v[BOIDS_vortex] * vortex_at(self.at - self.size / 2, self.size) *
		clamp(clear_distance(&self, 0) / self.v[BOIDS_clearance], 0, 1);
	struct swell swell = swell_at(&world->shocks, self.at, self.size);
	vec2 shove = swell.push * direction(SCATTER_ANGLE * (2 * fraction(hash(boid.name)) - 1));
	steering += VORTEX_STEERING * eddy + SCATTER * shove + REGROUP * swell.wake;
	self.outcome.drift = eddy + SCATTER_PUSH * shove;
	steering += haste * (flocking(&self, fright) + PACE * (self.forward - self.velocity));

	uint32_t state = hash2(boid.name, block->key);
	vec2 shake = next_random(&state) - 0.5;
	shake += (next_random(&state) - 0.5) * I;
	vec2 velocity = self.velocity + steering * SIM_DT +
		shake * self.v[BOIDS_wander] * sqrt(12 * haste * SIM_DT);
	self.outcome.velocity = unit2(velocity) * clamp(cabs(velocity), SPEED_MIN, SPEED_MAX);
	/* Stretching a velocity to the least speed stretches its error too. */
	self.outcome.slack *= fmax(1, SPEED_MIN / cabs(velocity));
	self.outcome.unsure |= cabs(velocity) < 0.01;
	return self.outcome;
}
