// Gives a boid its shape, size and colour, and adds that sprite to the ink buffer.
#include "lib/coverage.glsl"
#include "lib/random.glsl"
#include "lib/teams.glsl"
#include "sim/boids/boids.glsl"
#include "sim/ink/ink.glsl"

// A boid's length in canvas pixels, before its species' scale.
layout(location = 1) uniform float boid_length;

// The longest shape, in canvas pixels. It bounds the loops.
const float LENGTH_MAX = 128.0;
// Hues keep clear of the palette's background, and of its pale end, which is grey when dim.
const vec2 HUES = vec2(0.4, 0.82);
// Stops between a boid that catches the light and one that does not, at full glint.
const float GLINT_STOPS = 4.0;
// Each shape's area, for a length of 1.
const vec3 AREAS = vec3(0.15, 0.12, 0.05);
// No shape reaches further from its axis than this share of its length.
const float HALF_WIDTH_MAX = 0.18;
// A boid shorter than this many pixels is drawn as a speck of the same area.
const float SPECK_LENGTH = 2.0;
// Each boid's length and brightness are scaled by its own factors, within these ranges.
const vec2 LENGTH_RANGE = vec2(0.75, 1.25);
const vec2 STRENGTH_RANGE = vec2(0.3, 1.4);
// The speeds, and the stops of density, that span the hues.
const vec2 HUE_SPEEDS = vec2(0.7, 1.6);
const vec2 HUE_DENSITIES = vec2(-1, 3);

struct Sprite {
	vec2 centre;
	vec2 forward;
	float size;
	int shape;
	float tail_phase;
	float strength;
	float hue;
};

// The middle, the half width and the shade of a shape, `t` of the way from its nose to its tail.
vec3 profile(Sprite sprite, float t) {
	if (sprite.shape == SHAPE_DART) {
		return vec3(0.0, 0.15 * min(t / 0.72, (1.0 - t) / 0.28), 1.0);
	}
	if (sprite.shape == SHAPE_STREAK) {
		return vec3(0.0, 0.05, 1.0 - t);
	}
	float body = 0.105 * sqrt(min(t / 0.24, 1.0)) * (1.0 - 0.88 * smoothstep(0.24, 0.84, t));
	float fin = 0.5 * (t - 0.82);
	float sway = (0.012 + 0.075 * t * t) * sin(TAU * (0.85 * t - sprite.tail_phase));
	return vec3(sway, max(body, fin), 1.0 - 0.7 * t * t);
}

// Draws every `stride`th row, from row `lane`.
void draw_sprite(Sprite sprite, int lane, int stride) {
	float size = min(sprite.size, LENGTH_MAX);
	vec2 extent =
		size * (0.5 * abs(sprite.forward) + HALF_WIDTH_MAX * abs(sprite.forward.yx)) + 0.7;
	ivec2 low = ivec2(ceil(sprite.centre - extent - 0.5));
	ivec2 high = ivec2(floor(sprite.centre + extent - 0.5));
	if (p.edges == EDGES_WALLS) {
		low = max(low, 0);
		high = min(high, canvas.size - 1);
	}
	for (int y = low.y + lane; y <= high.y; y += stride) {
		for (int x = low.x; x <= high.x; x++) {
			vec2 offset = vec2(x, y) + 0.5 - sprite.centre;
			float along = dot(offset, sprite.forward);
			float across = cross2(sprite.forward, offset);
			if (abs(across) < HALF_WIDTH_MAX * size + 0.5) {
				vec3 slice = profile(sprite, clamp(0.5 - along / size, 0.0, 1.0));
				float coverage = band_coverage(along, 0.5 * size) *
					band_coverage(across - slice.x * size, slice.y * size);
				ink_add(ivec2(x, y), coverage * slice.z * sprite.strength, sprite.hue);
			}
		}
	}
}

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
Sprite boid_sprite(uvec4 boid, vec2 at, float fade) {
	vec2 velocity = body_of(boid).zw / BOIDS_CRUISE;
	vec4 own = unpackUnorm4x8(hash(boid.w));
	float size = boid_length * u.sizes[boid.w & 3u] * mix(LENGTH_RANGE.x, LENGTH_RANGE.y, own.x);
	// Some boids are dimmer, as if further away, which gives the crowd depth.
	float strength = mix(STRENGTH_RANGE.x, STRENGTH_RANGE.y, own.x * own.z);
	return Sprite(at * (vec2(canvas.size) / u.world), unit(velocity), size, p.shape,
		u.tail_phase + own.y, strength * glint(unit(velocity)) * fade, hue_of(boid, velocity));
}

// Draws a sprite that is shorter than SPECK_LENGTH. Only the first thread of its team adds ink.
void draw_speck(Sprite sprite) {
	float area = team_lane() == 0 ? AREAS[p.shape] * sprite.size * sprite.size : 0.0;
	ink_speck(sprite.centre, area * sprite.strength, sprite.hue);
}
