// The camera, which frames the plant as it grows, and what the drawing passes hand to each other.
#include "lib/canvas.glsl"
#include "sim/growth/growth.glsl"

// From the camera to the middle of the plant, in sizes of the plant.
const float DISTANCE = 4.0;
// A sprout is framed as if it were this large, in metres.
const float SMALLEST = 0.3;
// Levels are kept as the square root of their share of this.
const float LEVEL_MAX = 8.0;

struct View {
	vec3 middle, right, up, back;
	// Half of the plant's extent, in metres, and pixels a metre there.
	float size, scale;
};

View view() {
	vec4 framing = mix(plant.framing[1u - s.side], plant.framing[s.side], canvas.blend);
	framing *= 1.0 - (p.splicing != 0 ? smoothstep(0.25, 1.0, s.rewound) : 0.0);
	vec2 around = direction(s.orbit - (1.0 - canvas.blend) * s.orbit_step + radians(p.orbit));
	vec2 tilt = direction(radians(p.elevation));
	// The frame runs a little ahead of the growth that it lags behind.
	float tall = length(vec2(1.06 * (framing.x + framing.z), SMALLEST));
	float wide = length(vec2(1.04 * framing.y, 0.4 * SMALLEST));
	View v;
	v.middle = vec3(0, 0.5 * (mix(framing.x, tall, 0.5 * tilt.x * tilt.x) - framing.z), 0);
	v.right = vec3(around.x, 0, -around.y);
	v.back = vec3(around.y * tilt.x, tilt.y, around.x * tilt.x);
	v.up = cross(v.back, v.right);
	// A disc takes more of the picture's height than a dome, and a leaf of few nodes stays a disc.
	float disc = p.source == SOURCE_RIM ? 0.8 * clamp(2.0 - float(s.capacity) / 7000.0, 0.0, 1.0) : 0.0;
	float depth = mix(0.85 * abs(tilt.y), 1.25, p.splicing != 0 ? disc : 1.0);
	vec2 extent = vec2(wide, 0.5 * tall * tilt.x + wide * abs(tilt.y) * depth);
	vec2 fit = 0.485 * vec2(canvas.size) / extent;
	v.size = max(wide, 0.5 * tall);
	v.scale = p.zoom * min(fit.x, fit.y);
	return v;
}

// Light on paper leaves no ink, so there the shading is turned over.
bool on_paper() {
	return palette(0.0).g > palette(1.0).g;
}

// The level of the air behind the plant.
float backdrop_at(vec2 pixel) {
	vec2 from_middle = (pixel - 0.5 * vec2(canvas.size)) / float(min(canvas.size.x, canvas.size.y));
	float halo = exp(-2.2 * dot(from_middle, from_middle));
	return p.backdrop * (on_paper() ? 0.035 * (1.0 - halo) : 0.13 * halo);
}

struct Pose {
	// Pixels, and how near it is, 0..1.
	vec3 at;
	// The branch's radius in pixels. Open skin counts as thick.
	float radius;
	float level;
	float glow;
	// 0 where the plant has drawn back.
	float presence;
	float unused;
};

// A pixel of the depths: its nearness, then the roots of its level and glow, each 0..1. The nearest
// makes the greatest word.
uint pack_solid(vec3 attributes) {
	uvec3 bits = uvec3(clamp(attributes, 0.0, 1.0) * vec3(16383, 1023, 255) + 0.5);
	return bits.x << 18 | bits.y << 8 | bits.z;
}

float solid_nearness(uint solid) {
	return float(solid >> 18) / 16383.0;
}

vec2 solid_roots(uint solid) {
	return vec2(solid >> 8 & 1023u, solid & 255u) / vec2(1023, 255);
}

// Branches thinner than this many pixels are drawn in ink alone.
const float SOLID_RADIUS = 0.8;
