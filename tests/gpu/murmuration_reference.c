#include "murmuration_reference.h"

#define NEIGHBOURS 7
#define STANDS_FOR_MAX 16
#define ROOM 1.25
#define ALARM_DELAY 3
#define ALARM_WINDOW 4
#define ALARM_REST 75
#define ALARM_FRIGHT 0.3
#define GRAVITY 9.81
#define ROLL_LAG 0.07
#define PACE_LAG 1.6
#define THRUST_MAX 14.0
#define SLOPE_SHARE 0.25
#define PITCH_MAX 0.8
#define STOOP_RADIUS 0.45
#define STOOP_PUSH 0.75
#define STEP_CYCLE 24000.0

/* For comparisons of floats; and of squared distances that the GPU cuts to 12 bits. */
#define MARGIN 1e-5
#define RANK_MARGIN 6e-4

vec3 bird_position(const struct bird *bird) {
	return from_floats(bird->position);
}

vec3 bird_velocity(const struct bird *bird) {
	const int16_t *v = bird->velocity;
	return scaled((vec3){v[0], v[1], v[2]}, BIRD_SPEED_MAX / INT16_MAX);
}

double bird_roll(const struct bird *bird) {
	return bird->roll * BIRD_ROLL_MAX / INT16_MAX;
}

enum band {
	AVOID = 1,
	MATCH = 2,
	APPROACH = 4
};

static void notice(struct sight *sight, const struct bird *self, const struct bird *other,
	double room, int bands) {
	vec3 offset = minus(bird_position(other), bird_position(self));
	double closeness = bands & AVOID ? fmax(1 - length3(offset) / room, 0) : 0;
	sight->pressure = plus(sight->pressure, unit3(offset), closeness + 4 * pow(closeness, 3));
	if (bands & MATCH) {
		sight->velocities =
			plus(sight->velocities, minus(bird_velocity(other), bird_velocity(self)), 1);
		sight->matched++;
	}
	if (bands & APPROACH) {
		sight->bearings = plus(sight->bearings, unit3(offset), 1);
		sight->approached++;
	}
	if (other->alarm_age >= ALARM_DELAY && other->alarm_age < ALARM_DELAY + ALARM_WINDOW) {
		sight->alarm = (int)fmax(sight->alarm, other->alarm_strength);
	}
	sight->reach = fmax(sight->reach, length3(offset));
}

static bool in_view(const struct sky *sky, const struct bird *self, vec3 offset, bool *unsure) {
	double inside = dot3(unit3(offset), unit3(bird_velocity(self))) -
		cos(radians(sky->values[MURMURATION_perception_angle] / 2));
	*unsure |= fabs(inside) < MARGIN;
	return inside > 0;
}

static struct sight look_in_zones(const struct sky *sky, const struct bird *self) {
	const double *v = sky->values;
	double radius = v[MURMURATION_zone_radius];
	const double edges[] = {
		radius * v[MURMURATION_separation_zone], radius * v[MURMURATION_alignment_zone], radius};
	struct sight sight = {0};
	for (uint32_t i = 0; i < sky->murmuration->sim.agents; i++) {
		const struct bird *other = &sky->birds[i];
		vec3 offset = minus(bird_position(other), bird_position(self));
		if (other == self || !is_shown(sky->shown, other->id) ||
			dot3(offset, offset) > square(radius + MARGIN) ||
			!in_view(sky, self, offset, &sight.unsure)) {
			continue;
		}
		double distance = length3(offset);
		for (int edge = 0; edge < 3; edge++) {
			sight.unsure |= fabs(distance - edges[edge]) < MARGIN;
		}
		int outer_band = distance < edges[1] ? MATCH : APPROACH;
		notice(&sight, self, other, edges[0], distance < edges[0] ? AVOID : outer_band);
	}
	sight.pressure = scaled(sight.pressure, fmin(stands_for(sky->shown), STANDS_FOR_MAX));
	return sight;
}

static struct sight look_for_nearest(const struct sky *sky, const struct bird *self) {
	struct candidate {
		const struct bird *bird;
		double squared;
	} nearest[NEIGHBOURS + 1];
	for (int rank = 0; rank <= NEIGHBOURS; rank++) {
		nearest[rank] = (struct candidate){NULL, INFINITY};
	}
	struct sight sight = {0};
	for (uint32_t i = 0; i < sky->murmuration->sim.agents; i++) {
		const struct bird *other = &sky->birds[i];
		vec3 offset = minus(bird_position(other), bird_position(self));
		double squared = dot3(offset, offset);
		if (other != self && squared < nearest[NEIGHBOURS].squared &&
			in_view(sky, self, offset, &sight.unsure)) {
			int rank = NEIGHBOURS;
			for (; rank > 0 && nearest[rank - 1].squared > squared; rank--) {
				nearest[rank] = nearest[rank - 1];
			}
			nearest[rank] = (struct candidate){other, squared};
		}
	}
	for (int rank = 0; rank < NEIGHBOURS && nearest[rank].bird; rank++) {
		notice(&sight, self, nearest[rank].bird, ROOM * sky->values[MURMURATION_spacing],
			AVOID | MATCH | APPROACH);
	}
	sight.unsure |=
		nearest[NEIGHBOURS].squared < nearest[NEIGHBOURS - 1].squared * (1 + RANK_MARGIN);
	return sight;
}

struct sight murmuration_reference_look(const struct sky *sky, const struct bird *bird) {
	return sky->values[MURMURATION_model] ? look_in_zones(sky, bird) : look_for_nearest(sky, bird);
}

static vec3 flocking(const double *v, const struct sight *sight) {
	vec3 inward = scaled(sight->bearings, 1 / fmax(sight->approached, 1));
	vec3 steering = scaled(inward,
		v[MURMURATION_cohesion] +
			v[MURMURATION_edge_turn] * smoothstep(0.35, 0.65, length3(inward)));
	steering =
		plus(steering, sight->velocities, v[MURMURATION_alignment] / fmax(sight->matched, 1));
	return plus(steering, sight->pressure, -v[MURMURATION_separation]);
}

static vec3 fleeing(const struct sky *sky, vec3 position, double *fright) {
	const double *v = sky->values;
	double radius = v[MURMURATION_fear_radius] * pow(sky->murmuration->block.scale, 0.7);
	vec3 steering = {0};
	for (int i = 0; i < v[MURMURATION_falcons]; i++) {
		const struct falcon *falcon = &sky->scene->falcons[i];
		vec3 path = unit3(from_floats(falcon->velocity));
		vec3 away = scaled(minus(position, from_floats(falcon->position)), 1 / radius);
		away = plus(away, path, -clamp(dot3(away, path), 0, 1));
		double near = fmax(1 - dot3(away, away), 0);
		steering = plus(steering, unit3(away), v[MURMURATION_fear] * near);
		*fright = fmax(*fright, near);
	}
	return steering;
}

static double stoop_size(const struct sky *sky) {
	return sky->murmuration->block.size * (sky->values[MURMURATION_camera] ? 0.3 : 1);
}

static vec3 dodging(const struct sky *sky, vec3 position, double *fright) {
	vec3 dodge = {0};
	vec3 sight = from_floats(sky->scene->cameras[1].aim);
	for (int i = 0; i < SHOCKS_MAX; i++) {
		const struct shock *shock = &sky->shocks.slots[i];
		const struct stoop *stoop = &sky->scene->stoops[i];
		vec3 away = scaled(
			minus(position, from_floats(stoop->position)), 1 / (STOOP_RADIUS * stoop_size(sky)));
		away = plus(away, sight, -0.8 * dot3(away, sight));
		double strength =
			shock->age > 0 ? shock->power * (1 - square(shock->age / SHOCK_SECONDS)) : 0;
		double near = fmax(1 - dot3(away, away), 0) * strength;
		vec3 dive = from_floats(stoop->dive);
		dodge = plus(dodge, unit3(plus(away, dive, -dot3(away, dive))), square(near));
		*fright = fmax(*fright, near);
	}
	return dodge;
}

static vec3 straying(const struct sky *sky, uint32_t id) {
	uint32_t own = hash(~id);
	double sway[3];
	for (int axis = 0; axis < 3; axis++) {
		double cycles = floor(mix(40, 130, unorm8(own, axis)));
		sway[axis] = sin(TAU *
			(cycles * sky->murmuration->block.step / STEP_CYCLE + 7 * unorm8(own, (axis + 1) % 3)));
	}
	return scaled((vec3){sway[0], sway[1], sway[2]},
		sky->values[MURMURATION_wander] * (0.5 + 2.5 * pow(unorm8(own, 3), 8)));
}

/* Some bytes give a whole number of cycles exactly, which a float may round down. */
static bool straying_is_unsure(const struct sky *sky, uint32_t id) {
	bool unsure = false;
	for (int axis = 0; axis < 3; axis++) {
		unsure |= fabs(remainder(mix(40, 130, unorm8(hash(~id), axis)), 1)) < MARGIN;
	}
	return unsure && sky->values[MURMURATION_wander] > 0;
}

static double weaving(const struct sky *sky, vec3 offset) {
	const struct murmuration_block *block = &sky->murmuration->block;
	double steering = 0;
	for (int i = 0; i < RIPPLES; i++) {
		const float *ripple = block->ripples[i];
		double range = distance3(offset, (vec3){ripple[0], 0, ripple[1]});
		steering += ripple[3] * sin(3 * pow(block->scale, 0.75) * range - ripple[2]);
	}
	return sky->values[MURMURATION_weave] * steering;
}

static vec3 right_of(vec3 forward) {
	return unit3(cross3(forward, (vec3){0, 1, 0}));
}

static void fly(const double *v, struct flight *flight, vec3 steering) {
	double cruise = v[MURMURATION_speed];
	double speed = length3(flight->velocity);
	vec3 forward = unit3(flight->velocity);
	vec3 right = right_of(forward);
	vec3 up = cross3(right, forward);
	double limit = radians(v[MURMURATION_bank_limit]);
	double bank = clamp(atan(dot3(steering, right) / GRAVITY), -limit, limit);
	flight->roll = mix(flight->roll, bank, SIM_DT / ROLL_LAG);

	double lift = clamp(dot3(steering, up), -THRUST_MAX, THRUST_MAX) -
		v[MURMURATION_sink] * GRAVITY * (1 - cos(flight->roll));
	double thrust =
		clamp(dot3(steering, forward) + (cruise - speed) / PACE_LAG, -THRUST_MAX, THRUST_MAX);
	speed += (thrust - SLOPE_SHARE * GRAVITY * forward.y) * SIM_DT;
	vec3 turning = plus(scaled(right, GRAVITY * tan(flight->roll)), up, lift);
	forward = unit3(plus(flight->velocity, turning, SIM_DT));
	forward.y = clamp(forward.y, -PITCH_MAX, PITCH_MAX);
	flight->velocity = scaled(unit3(forward), clamp(speed, 0.5 * cruise, 1.8 * cruise));
}

static void pass_alarm(const struct sky *sky, const struct bird *bird, const struct sight *sight,
	double fright, struct flight *flight) {
	if (bird->alarm_age > 0) {
		flight->alarm_age = (bird->alarm_age + 1) % ALARM_REST;
		flight->alarm_strength = bird->alarm_strength;
		return;
	}
	double loss = 255 * sight->reach / fmax(sky->values[MURMURATION_alarm_reach], 0.1) +
		fraction(hash2(bird->id, sky->murmuration->block.key));
	flight->alarm_strength = fright > ALARM_FRIGHT ? 255 : (int)fmax(sight->alarm - floor(loss), 0);
	flight->alarm_age = flight->alarm_strength > 0;
	flight->unsure |= fabs(fright - ALARM_FRIGHT) < 10 * MARGIN || fabs(remainder(loss, 1)) < 1e-3;
}

struct flight murmuration_reference_fly(
	const struct sky *sky, const struct bird *bird, const struct sight *sight) {
	const struct murmuration_block *block = &sky->murmuration->block;
	const double *v = sky->values;
	struct flight flight = {bird_position(bird), bird_velocity(bird), bird_roll(bird),
		.unsure = sight->unsure || straying_is_unsure(sky, bird->id)};
	int flock = (int)bird->id % (int)v[MURMURATION_flocks];
	vec3 centre = from_floats(sky->scene->flocks[flock].centre);
	vec3 offset = scaled(minus(flight.position, centre), 1 / block->size);

	double fright = 0;
	vec3 steering = plus(fleeing(sky, flight.position, &fright), flocking(v, sight), 1);
	vec3 dodge = dodging(sky, flight.position, &fright);
	steering = plus(steering, dodge, v[MURMURATION_fear]);
	steering = plus(steering, straying(sky, bird->id), 1);
	steering = plus(steering, right_of(flight.velocity), weaving(sky, offset));
	steering = plus(steering, minus(sky->guide(flock, offset), flight.velocity),
		v[MURMURATION_guidance] * (1 - fright));
	fly(v, &flight, steering);
	pass_alarm(sky, bird, sight, fright, &flight);
	flight.position =
		plus(flight.position, plus(flight.velocity, from_floats(block->wind), 1), SIM_DT);
	flight.position = plus(flight.position, dodge, STOOP_PUSH * stoop_size(sky) * SIM_DT);
	return flight;
}
