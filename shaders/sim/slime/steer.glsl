// One agent's step: sense, turn, move.
#include "lib/shocks.glsl"
#include "lib/vortex.glsl"
#include "sim/slime/spawn.glsl"

layout(binding = 0) uniform sampler2D trail;

// Turns a second, at full strength and at the worst angle.
const float GRAIN_TURN = 25.0;
const float POINTER_TURN = 40.0;
const float SHOCK_TURN = 30.0;
// In px a second, at full strength.
const float SHOCK_PUSH = 700.0;
const float POINTER_PUSH = 150.0;
// The share of its motion that an agent with inertia takes from its course.
const float MOMENTUM = 0.7;

float scent_at(vec2 place, vec4 liking) {
#ifdef SPECIES
	float scent = dot(level_at(trail, place), liking);
	if (textureSize(food, 0) != ivec2(1)) {
		// Food lies in every channel. It counts once, however the other species are liked.
		scent += (1.0 - dot(liking, vec4(1))) * FOOD_LEVEL * p.food_force *
			image_at(food, u.food_fit, place);
	}
	return scent;
#else
	return level_at(trail, place);
#endif
}

// The scent at each of three sensors, as the agent values it.
vec3 sense(vec2 ahead, vec2 left, vec2 right, vec4 liking) {
	vec3 scent = vec3(scent_at(ahead, liking), scent_at(left, liking), scent_at(right, liking));
	scent = min(scent, 2.0 * p.avoid_level - scent);
	if (EXTRAS && p.edges != EDGES_WRAP) {
		bvec3 within = bvec3(within_edges(ahead), within_edges(left), within_edges(right));
		scent = mix(vec3(-1e6), scent, within);
	}
	return scent;
}

// 0 on this side of the frontier and 1 beyond it. It tiles, like the world.
float beyond_frontier(vec2 place) {
	vec2 angle = TAU * place;
	vec4 waves = sin(u.phases +
		vec4(angle.x + angle.y, 2.0 * angle.x - angle.y, angle.x - 2.0 * angle.y,
			3.0 * angle.x + 2.0 * angle.y));
	float swell = dot(waves, vec4(70.0, 55.0, 45.0, 30.0));
	vec2 at = centred(place);
	float depth = swell + (p.frontier_share - 0.5) * 400.0;
	if (p.frontier == FRONTIER_DISC) {
		depth = p.frontier_share * 800.0 - length(at) + 0.3 * swell;
	} else if (p.frontier == FRONTIER_SHORE) {
		depth = p.frontier_share * 0.5 * u.world.y - abs(at.y) + 0.6 * swell;
	}
	return smoothstep(-0.5, 0.5, depth / p.frontier_width);
}

// Sensor distance, sensor angle, turn and stride for an agent here.
vec4 traits(vec2 place, vec2 forward, uint species) {
	vec4 own = vec4(equal(uvec4(species), uvec4(0, 1, 2, 3)));
	float local = scent_at(place + forward * p.dense_probe * u.per_px, own);
	float thin = pow(p.dense_level / max(local, 0.01 * p.dense_level), p.dense_sharpness);
	vec4 result = mix(u.sparse, u.dense, 1.0 / (1.0 + thin));
	if (p.frontier != FRONTIER_NONE) {
		result *= mix(vec4(1), u.beyond, beyond_frontier(place));
	}
#ifdef SPECIES
	result.xw *= pow(p.species_scale, float(species) / float(p.species - 1));
#endif
	return result;
}

// What does not come from the trail: a turn in radians a second, and a `drift` in px a second.
float outside_turn(vec2 place, vec2 forward, out vec2 drift) {
	float turn = radians(p.curl);
	drift = vec2(0);
	if (EXTRAS && p.anisotropy > 0.0) {
		vec2 grain = u.grain;
		if (p.grain == GRAIN_RINGS) {
			grain = rotate(grain, unit(centred(place)).yx * vec2(-1, 1));
		} else if (p.grain == GRAIN_WAVES) {
			vec2 angle = TAU * place;
			grain = rotate(grain, direction(0.7 * sin(2.0 * angle.x + angle.y + u.phases.y) +
				0.5 * sin(angle.x - angle.y + u.phases.z)));
		}
		turn += 2.0 * GRAIN_TURN * p.anisotropy * cross2(forward, grain) * dot(forward, grain);
	}
	if (EXTRAS && p.pointer_force != 0.0) {
		vec2 towards = (vec2(p.pointer_x, p.pointer_y) - place) * u.world / p.pointer_radius;
		float near = exp(-dot(towards, towards));
		turn += POINTER_TURN * p.pointer_force * near * cross2(forward, unit(towards));
		drift += POINTER_PUSH * p.pointer_force * near * towards;
	}
	if (EXTRAS && p.vortex != 0.0) {
		drift += p.vortex *
			vortex_at(centred(place), p.edges == EDGES_DISH ? vec2(2.0 * DISH_RADIUS) : u.world);
	}
	if (EXTRAS && shocks.any) {
		vec2 push = swell_at(place, u.world, 1.0).push;
		turn += SHOCK_TURN * cross2(forward, push);
		drift += SHOCK_PUSH * push;
	}
	return turn;
}

uvec2 stepped(uvec2 agent) {
	uint fate = hash(agent.x + u.key, agent.y);
	// An agent is outside the edges only when they have just moved, or it was born there.
	if (fate < u.mortality || (EXTRAS && p.edges != EDGES_WRAP && !within_edges(place_of(agent)))) {
		return spawn(hash(agent.y - u.key, agent.x), agent.y & NAME_BITS);
	}
	// Jitter, wander, and rounding for the heading and for the slip.
	vec4 luck = unpackUnorm4x8(fate * 0x9e3779b1u);

	uint species = species_of(agent);
	vec2 place = place_of(agent);
	float heading = float(agent.x & HEADING_BITS) * (TAU / 4096.0);
	vec2 forward = direction(heading);
	vec4 trait = traits(place, forward, species);

	vec2 reach = trait.x * u.per_px;
	vec2 spread = direction(trait.y);
	vec2 along = place + forward * spread.x * reach;
	vec2 across = vec2(-forward.y, forward.x) * spread.y * reach;
	vec3 scent = sense(place + forward * reach, along - across, along + across, u.liking[species]);

	float side = sign(scent.z - scent.y);
	if (scent.x >= max(scent.y, scent.z)) {
		side = 0.0;
	} else if (scent.x < min(scent.y, scent.z)) {
		side = (fate & 0x10000u) == 0u ? 1.0 : -1.0;
	}
	vec2 drift;
	float turn = side * trait.z * (1.0 - p.turn_jitter * luck.x) +
		(radians(p.wander) * (2.0 * luck.y - 1.0) + outside_turn(place, forward, drift)) * DT;

	heading += turn;
	vec2 motion = direction(heading);
	uint slip_bits = 0u;
	if (EXTRAS && p.inertia > 0.0) {
		float slip = float(bitfieldExtract(int(agent.y), 6, 6)) / 64.0 - turn / TAU;
		slip = (slip - round(slip)) * u.course_memory;
		motion = mix(motion, direction(heading + TAU * slip), MOMENTUM);
		slip_bits = uint(int(floor(slip * 64.0 + luck.w * 0.998 + 0.001))) << 6 & 0xfc0u;
	}
	motion *= trait.w * u.per_px;
	if (EXTRAS) {
		motion += drift * DT * u.per_px;
	}
	uint heading_bits = agent.x + uint(int(floor(turn * (4096.0 / TAU) + luck.z * 0.998 + 0.001)));

	if (EXTRAS && p.edges != EDGES_WRAP && !within_edges(place + motion)) {
		motion = vec2(0);
		heading_bits = fate >> 8;
	}
	// Overflow wraps the world.
	uvec2 moved = (agent & PLACE_BITS) + (uvec2(ivec2(round(motion * 1048576.0))) << 12);
	return moved | uvec2(heading_bits & HEADING_BITS, slip_bits | (agent.y & NAME_BITS));
}
