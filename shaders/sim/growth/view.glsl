// What the drawing passes share: the camera, which frames the plant as it grows, and the layouts of
// a projected vertex and of the depth buffer. A "level" is brightness before tone mapping.
#include "lib/canvas.glsl"
#include "sim/growth/growth.glsl"

// From the camera to the middle of the plant, in sizes of the plant.
const float DISTANCE = 4.0;
// A sprout is framed as if it were this large, in metres.
const float SMALLEST = 0.3;
// The depth buffer holds a level as the square root of their share of this.
const float LEVEL_MAX = 8.0;

struct View {
	vec3 middle, right, up, back;
	// Half of the plant's extent in metres, and the pixels to a metre at its middle.
	float size, scale;
};

View view() {
	vec4 framing = mix(plant.framing[1u - u.side], plant.framing[u.side], canvas.blend);
	framing *= 1.0 - (p.splicing != 0 ? smoothstep(0.25, 1.0, u.rewound) : 0.0);
	vec2 around = direction(u.orbit - (1.0 - canvas.blend) * u.orbit_step + radians(p.orbit));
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
	float few_nodes = clamp(2.0 - float(u.nodes_max) / 7000.0, 0.0, 1.0);
	float disc = p.source == SOURCE_RIM ? 0.8 * few_nodes : 0.0;
	float depth = mix(0.85 * abs(tilt.y), 1.25, p.splicing != 0 ? disc : 1.0);
	vec2 extent = vec2(wide, 0.5 * tall * tilt.x + wide * abs(tilt.y) * depth);
	vec2 fit = 0.485 * vec2(canvas.size) / extent;
	v.size = max(wide, 0.5 * tall);
	v.scale = p.zoom * min(fit.x, fit.y);
	return v;
}

// Whether the palette has a light background. Shading is then inverted, so that shade is dark ink.
bool on_paper() {
	return palette(0.0).g > palette(1.0).g;
}

// The level of the air behind the plant.
float backdrop_at(vec2 pixel) {
	vec2 from_middle =
		(pixel - 0.5 * vec2(canvas.size)) / float(min(canvas.size.x, canvas.size.y));
	float halo = exp(-2.2 * dot(from_middle, from_middle));
	return p.backdrop * (on_paper() ? 0.035 * (1.0 - halo) : 0.13 * halo);
}

// A node, projected into the picture and lit.
struct Vertex {
	// Its place in pixels, and how near it is, 0..1.
	vec3 at;
	// The branch's radius in pixels. Mesh that is not wrapped round a branch counts as thick.
	float radius;
	float level;
	float glow;
	// 0 where the plant has drawn back.
	float presence;
	float unused;
};

// A pixel of the depth buffer: its nearness, then the square roots of its level and glow, each
// 0..1. The nearest surface makes the greatest word.
uint pack_depth(vec3 attributes) {
	uvec3 bits = uvec3(clamp(attributes, 0.0, 1.0) * vec3(16383, 1023, 255) + 0.5);
	return bits.x << 18 | bits.y << 8 | bits.z;
}

float nearness_of(uint surface) {
	return float(surface >> 18) / 16383.0;
}

vec2 roots_of(uint surface) {
	return vec2(surface >> 8 & 1023u, surface & 255u) / vec2(1023, 255);
}

// Branches thinner than this many pixels are drawn as lines alone.
const float TRIANGLE_RADIUS_MIN = 0.8;
