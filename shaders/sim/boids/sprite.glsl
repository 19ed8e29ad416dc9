// Gives a boid or a predator its place, size and colour in this frame, on both paths. Reads the
// canvas's block. `scale` is the pixels that are drawn for each px of the world.
#include "lib/canvas.glsl"
#include "lib/random.glsl"
#include "sim/boids/boids.glsl"
#include "sim/boids/shape.glsl"

// A boid's length in the pixels that are drawn, before its species' scale.
layout(location = 1) uniform float boid_length;

// Hues keep clear of the palette's background, and of its pale end, which is grey when dim.
const vec2 HUES = vec2(0.4, 0.82);
// Stops between a boid that catches the light and one that does not, at full glint.
const float GLINT_STOPS = 4.0;
// Each boid's length and brightness are scaled by its own factors, within these ranges.
const vec2 LENGTH_RANGE = vec2(0.75, 1.25);
const vec2 STRENGTH_RANGE = vec2(0.3, 1.4);
// The speeds, and the stops of density, that span the hues.
const vec2 HUE_SPEEDS = vec2(0.7, 1.6);
const vec2 HUE_DENSITIES = vec2(-1, 3);
const float PREDATOR_STRENGTH = 0.8;
// A predator's tail beats this many times from one lunge to the next.
const float PREDATOR_TAIL_BEATS = 8.0;

struct Sprite {
	vec2 centre;
	vec2 forward;
	float size;
	int shape;
	float tail_phase;
	float strength;
	float hue;
};

float hue_of(uvec4 boid, vec2 velocity) {
	if (p.colour_by == COLOUR_BY_SPECIES) {
		return float((boid.w & 3u) + 1u) / float(p.species);
	}
	float t = 0.5 + 0.5 * dot(unit(velocity), direction(u.phases.x));
	if (p.colour_by == COLOUR_BY_SPEED) {
		t = smoothstep(HUE_SPEEDS.x, HUE_SPEEDS.y, length(velocity));
	} else if (p.colour_by == COLOUR_BY_DENSITY) {
		// Density is measured against the number of neighbours that an even spread would give.
		float even = float(u.agents) * 0.5 * TAU * square(u.radius) / (u.ticks.x * u.ticks.y);
		float stops = float(crowding_of(boid)) / CROWDING_STEPS - log2(1.0 + even);
		t = smoothstep(HUE_DENSITIES.x, HUE_DENSITIES.y, stops);
	}
	return mix(HUES.x, HUES.y, t);
}

// Flanks catch the light at some headings, so a turn runs through a school as a flash.
float glint(vec2 forward) {
	vec2 lit = rotate(forward, direction(u.phases.y));
	vec2 twice = rotate(lit, lit);
	return exp2(GLINT_STOPS * p.glint * (0.25 * rotate(twice, lit).x + 0.25 * twice.y));
}

// The sprite of a boid at a position in px. `fade` scales its brightness.
Sprite boid_sprite(uvec4 boid, vec2 at, vec2 scale, float fade) {
	vec2 velocity = body_of(boid).zw / BOIDS_CRUISE;
	vec4 own = unpackUnorm4x8(hash(boid.w));
	float size = boid_length * u.sizes[boid.w & 3u] * mix(LENGTH_RANGE.x, LENGTH_RANGE.y, own.x);
	// Some boids are dimmer, as if further away, which gives the crowd depth.
	float strength = mix(STRENGTH_RANGE.x, STRENGTH_RANGE.y, own.x * own.z);
	return Sprite(at * scale, unit(velocity), size, p.shape,
		u.tail_phase + own.y, strength * glint(unit(velocity)) * fade, hue_of(boid, velocity));
}

Sprite live_sprite(uvec4 boid, vec2 scale) {
	vec4 body = body_of(boid);
	vec2 velocity = body.zw / BOIDS_CRUISE;
	vec2 at = (body.xy - velocity * u.stride * (1.0 - canvas.blend)) / u.ticks_per_px;
	bool added = boid.w >> 2 >= u.fade.old_count;
	return boid_sprite(boid, at, scale, added ? u.fade.added_strength : u.fade.kept_strength);
}

// A boid that a change of count has dropped is no longer steered, so it goes straight on while it
// fades. It has no strength once it has gone through a wall.
Sprite dropped_sprite(uvec4 boid, vec2 scale) {
	vec4 body = body_of(boid);
	float travel = u.fade.dropped_travel - u.stride / u.ticks_per_px * (1.0 - canvas.blend);
	vec2 at = body.xy / u.fade.dropped_ticks * u.world + body.zw / BOIDS_CRUISE * travel;
	bool gone = p.edges == EDGES_WALLS && at != clamp(at, vec2(0), u.world);
	return boid_sprite(boid, at, scale, gone ? 0.0 : u.fade.dropped_strength);
}

Sprite predator_sprite(Predator predator, vec2 scale) {
	vec2 at = predator.position - predator.velocity * DT * (1.0 - canvas.blend);
	return Sprite(at * scale, unit(predator.velocity), p.predator_size * scale.x, predator_shape(),
		PREDATOR_TAIL_BEATS * predator.lunge_phase, PREDATOR_STRENGTH, 1.0);
}
