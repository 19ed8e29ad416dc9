// Reads the birds in grid order, the guide field and the falcons; writes the birds a step later,
// reports the scouts among them, and counts them into the next grid. Steering is in m/s^2.
#include "lib/items.glsl"
#include "sim/murmuration/guide.glsl"
#include "sim/murmuration/neighbours.glsl"
#include "sim/murmuration/stoop.glsl"

layout(std430, binding = 0) restrict writeonly buffer Agents { uvec4 agents[]; };
layout(binding = 0) uniform sampler3D guide;

// Seconds to roll, and to settle back to cruising speed.
const float ROLL_LAG = 0.07;
const float PACE_LAG = 1.6;
// The most that a bird can push itself up, down, forward or back.
const float THRUST_MAX = 14.0;
// The share of gravity that speeds a dive and slows a climb.
const float SLOPE_SHARE = 0.25;
const vec2 SPEED_RANGE = vec2(0.5, 1.8);
// The sine of the steepest climb or dive.
const float PITCH_MAX = 0.8;
// Steps from one alarm until a bird can take the next.
const uint ALARM_REST = 75u;
const float POINTER = 30.0;
// Birds make way for a stoop within this many flock sizes, at up to this many sizes a second.
const float STOOP_RADIUS = 0.45;
const float STOOP_PUSH = 0.75;
// A stray takes 3 to 10 seconds.
const vec2 STRAY_CYCLES = vec2(40, 130);
// Radians a size, in a flock of 4,000.
const float RIPPLE_WAVENUMBER = 3.0;

vec3 flocking(Seen seen) {
	vec3 steering = -p.separation * vec3(seen.pressure) / FIXED_POINT;
	if (seen.velocities.w > 0) {
		vec3 relative = vec3(seen.velocities.xyz) / (FIXED_POINT * float(seen.velocities.w));
		steering += p.alignment * relative;
	}
	if (seen.bearings.w > 0) {
		// Short within the flock, where bearings cancel, and long at its edge.
		vec3 inward = vec3(seen.bearings.xyz) / (FIXED_POINT * float(seen.bearings.w));
		steering += inward * (p.cohesion + p.edge_turn * smoothstep(0.35, 0.65, length(inward)));
	}
	return steering;
}

vec3 guide_velocity(vec3 position, int flock) {
	vec3 at = clamp(guide_coordinates(position, flock), vec3(0), vec3(GUIDE_NODES - 1));
	at.z += float(flock * GUIDE_NODES.z);
	return textureLod(guide, (at + 0.5) / vec3(GUIDE_NODES * ivec3(1, 1, p.flocks)), 0.0).xyz;
}

// A bird's own sway. A few stray much further than the rest, and trail round the flock.
vec3 straying(uint id) {
	vec4 own = unpackUnorm4x8(hash(~id));
	// Whole numbers of cycles in 24,000 steps, after which `step` starts again.
	vec3 cycles = floor(mix(vec3(STRAY_CYCLES.x), vec3(STRAY_CYCLES.y), own.xyz));
	vec3 sway = sin(TAU * fract(cycles * (float(u.step) / 24000.0) + own.yzx * 7.0));
	return p.wander * (0.5 + 2.5 * square(square(square(own.w)))) * sway;
}

// Sideways steering, in ripples that outrun the birds.
float weaving(vec3 position, int flock) {
	vec3 at = (position - scene.flocks[flock].centre.xyz) / u.size;
	float steering = 0.0;
	for (int i = 0; i < RIPPLES; i++) {
		vec4 ripple = u.ripples[i];
		float range = length(at - vec3(ripple.x, 0.0, ripple.y));
		steering += ripple.w * sin(RIPPLE_WAVENUMBER * pow(u.scale, 0.75) * range - ripple.z);
	}
	return p.weave * steering;
}

// Away from where each falcon is about to be. `fright` is 0..1.
vec3 fleeing(vec3 position, out float fright) {
	vec3 steering = vec3(0);
	fright = 0.0;
	for (int i = 0; i < p.falcons; i++) {
		vec3 path = unit(scene.falcons[i].velocity);
		vec3 away = (position - scene.falcons[i].position) / (p.fear_radius * pow(u.scale, 0.7));
		away -= path * clamp(dot(away, path), 0.0, 1.0);
		float near = max(1.0 - dot(away, away), 0.0);
		steering += unit(away) * near;
		fright = max(fright, near);
	}
	return p.fear * steering;
}

// Aside from each stoop's path, and at most 1 for each. A stoop is too fast to flee by flying.
vec3 dodging(vec3 position, inout float fright) {
	vec3 dodge = vec3(0);
	for (int i = 0; i < SHOCKS_MAX; i++) {
		if (is_stooping(i)) {
			vec3 away = (position - scene.stoops[i].position.xyz) / (STOOP_RADIUS * stoop_size());
			// Most of all across the line of sight, so that the sky shows through the gap.
			vec3 sight = scene.cameras[1].aim.xyz;
			away -= 0.8 * sight * dot(away, sight);
			float near = max(1.0 - dot(away, away), 0.0) * shocks.slots[i].w *
				(1.0 - square(shock_progress(shocks.slots[i], 1.0)));
			vec3 dive = scene.stoops[i].dive.xyz;
			dodge += unit(away - dive * dot(away, dive)) * near * near;
			fright = max(fright, near);
		}
	}
	return dodge;
}

vec3 seeking_pointer(vec3 position) {
	View view = view_at(1.0);
	vec3 ray = view_ray(view, vec2(p.pointer_x, p.pointer_y));
	float depth = dot(position - view.eye, ray);
	float short_side = abs(depth) * 2.0 * min(view.spread.x, view.spread.y);
	float radius = short_side * p.pointer_radius / SHORT_SIDE;
	vec3 to = (view.eye + ray * depth - position) / max(radius, 0.1);
	return POINTER * p.pointer_force * unit(to) * exp(-dot(to, to));
}

// A bird turns only by banking, and banking costs it lift.
void fly(inout Flight flight, vec3 steering, float own_phase) {
	float speed = length(flight.velocity);
	vec3 forward = unit(flight.velocity);
	vec3 right = right_of(forward);
	vec3 up = cross(right, forward);
	float limit = radians(p.bank_limit);
	float bank = clamp(atan(dot(steering, right) / GRAVITY), -limit, limit);
	flight.roll = mix(flight.roll, bank, DT / ROLL_LAG);

	float lift = clamp(dot(steering, up), -THRUST_MAX, THRUST_MAX);
	float thrust = dot(steering, forward) + (p.speed - speed) / PACE_LAG;
	thrust = clamp(thrust, -THRUST_MAX, THRUST_MAX);
	vec3 turning = right * GRAVITY * tan(flight.roll) +
		up * (lift - p.sink * GRAVITY * (1.0 - cos(flight.roll)));
	speed += (thrust - SLOPE_SHARE * GRAVITY * forward.y) * DT;
	forward = unit(flight.velocity + turning * DT);
	forward.y = clamp(forward.y, -PITCH_MAX, PITCH_MAX);
	speed = clamp(speed, SPEED_RANGE.x * p.speed, SPEED_RANGE.y * p.speed);
	flight.velocity = unit(forward) * speed;

	// It flaps to climb or to gain speed, and otherwise in bouts between glides.
	float bout = sin(TAU * (own_phase + float(u.step % 120u) / 120.0));
	float need = 0.3 + 0.15 * thrust + 3.0 * forward.y + 0.7 * bout;
	flight.effort = mix(flight.effort, step(0.0, need), 8.0 * DT);
	flight.wing_phase = fract(flight.wing_phase + WING_BEATS * (0.9 + 0.2 * own_phase) * DT);
}

// Alarm passes from bird to bird, a little weaker each time, and each bird rolls as it passes.
void pass_alarm(inout Flight flight, uint heard, float fright, float luck) {
	if (flight.alarm_age > 0u) {
		flight.alarm_age = (flight.alarm_age + 1u) % ALARM_REST;
		return;
	}
	uint loss = uint(255.0 * flight.reach / max(p.alarm_reach, 0.1) + luck);
	flight.alarm_strength = fright > 0.3 ? 255u : heard - min(loss, heard);
	flight.alarm_age = uint(flight.alarm_strength > 0u);
}

void main() {
	uint index = item_index();
	if (index >= u.agents) {
		return;
	}
	uint id = bodies[index].w;
	vec3 position = uintBitsToFloat(bodies[index].xyz);
	Flight flight = unpack_flight(states[index]);
	Seen seen = look_around(position, flight.velocity);
	thinning_tally(id, seen.looked_at);
	flight.neighbours = uint(seen.velocities.w);
	flight.reach = seen.reach;

	float fright;
	vec3 steering = fleeing(position, fright) + flocking(seen) + straying(id) +
		weaving(position, flock_of(id)) * right_of(unit(flight.velocity));
	vec3 dodge = shocks.any ? dodging(position, fright) : vec3(0);
	steering += p.fear * dodge;
	steering += p.guidance * (1.0 - fright) *
		(guide_velocity(position, flock_of(id)) - flight.velocity);
	if (p.pointer_force != 0.0) {
		steering += seeking_pointer(position);
	}
	fly(flight, steering, fraction(hash(id)));
	pass_alarm(flight, seen.alarm, fright, fraction(hash(id, u.key)));
	position += (flight.velocity + u.wind.xyz + STOOP_PUSH * stoop_size() * dodge) * DT;

	agents[2u * index] = pack_flight(flight);
	agents[2u * index + 1u] = uvec4(floatBitsToUint(position), id);
	if (id < SCOUTS) {
		scene.scouts[id] = Scout(vec4(position, 0), vec4(flight.velocity, flight.reach));
	}
	grid_count(next_cell(position, cell_size(0u), id));
}
