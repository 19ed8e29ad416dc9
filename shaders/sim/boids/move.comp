// Reads the boids in grid order, and the predators; writes the boids a step later, and counts
// them into the next grid. Velocities here are in cruising speeds, and steering in those a second.
#include "lib/items.glsl"
#include "lib/shocks.glsl"
#include "lib/vortex.glsl"
#include "sim/boids/neighbours.glsl"
#include "sim/boids/obstacles.glsl"

layout(std430, binding = 0) restrict writeonly buffer Agents { uvec4 agents[]; };
layout(std430, binding = 3) restrict readonly buffer Predators { Predator predators[]; };

// How fast speed returns to cruising, and its bounds.
const float PACE = 2.5;
const vec2 SPEED_RANGE = vec2(0.35, 2.5);
// The most that crowding can push, as a multiple of `separation`.
const float PRESSURE_MAX = 4.0;
const float AVOIDANCE = 14.0;
const float POINTER = 12.0;
// A shock's steering; how far aside a boid may bolt, in radians; and its shove in px a second.
const float SCATTER = 70.0;
const float SCATTER_ANGLE = 0.9;
const float SCATTER_PUSH = 420.0;
// Steering back behind it, without which a burst on every beat would empty the picture's middle.
const float REGROUP = 5.5;
// For each px a second. Any more would fling boids out of the vortex.
const float VORTEX_STEERING = 0.006;
// How much fright multiplies cohesion, out to twice the fear radius.
const float HUDDLE = 3.0;

// Four slow waves that tile the world, a quarter turn apart for each `quarter`.
vec4 waves(vec2 at, float quarter) {
	vec2 angle = TAU * at / u.world;
	return sin(u.phases + quarter * TAU / 4.0 +
		vec4(angle.x + angle.y, 2.0 * angle.x - angle.y, angle.x - 2.0 * angle.y,
			3.0 * angle.x + angle.y));
}

// The curl of those waves, so it neither gathers nor thins the crowd.
vec2 current_at(vec2 at) {
	vec4 slope = waves(at, 1.0) * vec4(1.0, 0.7, 0.5, 0.35);
	return vec2(dot(slope, vec4(1, -1, -2, 1)), -dot(slope, vec4(1, 2, 1, 3))) / u.world.yx * 800.0;
}

vec2 flocking(Seen seen, vec2 velocity, vec2 at, float fright) {
	float alignment = p.alignment;
	if (p.restlessness > 0.0) {
		alignment *= 1.0 - p.restlessness * smoothstep(0.2, 1.4, dot(waves(at, 0.0), vec4(1)));
	}
	vec2 steering = vec2(0);
	if (seen.weight > 0.0) {
		vec4 mean = seen.sum / seen.weight;
		steering = p.cohesion * (1.0 + HUDDLE * fright) * mean.xy / u.radius +
			alignment * (mean.zw / CRUISE - velocity);
	}
	vec2 pressure = seen.pressure / (PRESSURE * u.radius * p.personal_space);
	return steering - p.separation * pressure / max(1.0, length(pressure) / PRESSURE_MAX);
}

vec2 fleeing(vec2 at, out float fright) {
	vec2 steering = vec2(0);
	fright = 0.0;
	for (int i = 0; i < p.predators; i++) {
		vec2 away = shortest(at - predators[i].position) / p.fear_radius;
		float squared = dot(away, away);
		// Aside as well as away, so that the school opens and closes round the predator.
		vec2 path = unit(predators[i].velocity);
		vec2 aside = unit(away - path * dot(away, path));
		steering += unit(unit(away) + aside) * square(max(1.0 - squared, 0.0));
		fright = max(fright, 1.0 - squared / 4.0);
	}
	return p.fear * steering;
}

vec2 seeking(vec2 at, uint species) {
	vec2 steering = vec2(0);
	for (int i = 0; i < p.goals; i++) {
		vec2 to = shortest(u.goals[i].xy - at) / p.goal_radius;
		// It pushes back near the middle, which keeps a mill's eye open. Small boids resist
		// crowding less, so they are pulled less.
		vec2 pull = p.goal_force * (to - 0.2 * unit(to)) * 2.0 * min(sqrt(u.zoom), 1.0) +
			p.goal_swirl * u.goals[i].w * vec2(-to.y, to.x) / (length(to) + 0.2);
		steering += pull * u.goals[i].z * exp(-dot(to, to));
	}
	if (p.pointer_force != 0.0) {
		vec2 to = shortest(vec2(p.pointer_x, p.pointer_y) * u.world - at) / p.pointer_radius;
		steering += POINTER * p.pointer_force * unit(to) * exp(-dot(to, to));
	}
	if (p.current > 0.0 || p.counterflow > 0.0) {
		float way = species % 2u == 0u ? 1.0 : -1.0;
		steering += current_at(at) * (p.current + way * p.counterflow);
	}
	return steering;
}

void main() {
	uint index = item_index();
	if (index >= u.agents) {
		return;
	}
	vec4 body = bodies[index];
	uint name = names[index];
	vec2 velocity = body.zw / CRUISE;
	vec2 forward = unit(velocity);
	Seen seen = look_around(body.xy, forward, name);
	// Each boid that a thinned grid shows stands for several.
	float stands_for = 1.0 / thinning_share();
	seen.pressure *= stands_for;

	// The order matters. Using up what was seen first fits a Pi 5's registers, and drawing luck
	// any later makes the pass a fifth slower on NVIDIA.
	vec2 at = body.xy / u.ticks_a_px;
	uint state = hash(name, u.key);
	vec2 shake = vec2(random(state), random(state)) - 0.5;
	float fright;
	vec2 flight = fleeing(at, fright);
	vec2 herding = flocking(seen, velocity, at, fright) + PACE * (forward - velocity);
	uint crowding = uint(min(20.0 * log2(1.0 + seen.weight * stands_for / KIN), 255.0));
	vec2 steering =
		flight + seeking(at, name & 3u) + AVOIDANCE * avoidance(at, forward, p.clearance);
	vec2 drift = vec2(0);
	if (p.vortex != 0.0) {
		// It slackens towards obstacles, or it would carry boids through them.
		drift = p.vortex * vortex_at(at - 0.5 * u.world, u.world) *
			clamp(clear_distance(at) / p.clearance, 0.0, 1.0);
		steering += VORTEX_STEERING * drift;
	}
	if (shocks.any) {
		vec2 aside = direction(SCATTER_ANGLE * (2.0 * fraction(hash(name)) - 1.0));
		Swell swell = swell_at(at / u.world, u.world, 1.0);
		vec2 shove = rotate(swell.push, aside);
		steering += SCATTER * shove + REGROUP * swell.wake;
		drift += SCATTER_PUSH * shove;
	}
	// Smaller boids cross their own sight sooner, so they react as much faster.
	float haste = min(inversesqrt(u.zoom), 3.0);
	steering += haste * herding;
	velocity += steering * DT + shake * p.wander * sqrt(12.0 * haste * DT);
	velocity = unit(velocity + 1e-6) * clamp(length(velocity), SPEED_RANGE.x, SPEED_RANGE.y);

	// Rounding at random keeps the small changes that plain rounding would lose.
	// What is unpacked is mediump until it is stored, and a Mali would scale it in 16 bits.
	vec4 rounding = unpackUnorm4x8(hash(state + 1u));
	rounding = rounding * 0.996 + 0.002;
	body.zw = floor(velocity * CRUISE + rounding.zw);
	body.xy += floor(body.zw / CRUISE * u.stride + drift * DT * u.ticks_a_px + rounding.xy);
	if (p.edges == EDGES_WRAP) {
		body.xy += u.ticks * (vec2(lessThan(body.xy, vec2(0))) - step(u.ticks, body.xy));
	}
	body.xy = clamp(body.xy, vec2(0), u.ticks - 1.0);

	agents[index] = pack_boid(body, crowding, name);
	grid_count(next_cell(body.xy, name));
}
