// Reads the poses and the depths; adds fine lines and lights. The lines are the outlines, which
// smooth the edges of what is solid and are all there is of a thin twig; or, as wire, every edge.
#include "lib/items.glsl"
#include "sim/growth/ink.glsl"
#include "sim/growth/mesh.glsl"
#include "sim/growth/view.glsl"

layout(std430, binding = 5) readonly buffer Poses { Pose poses[]; };
layout(std430, binding = 6) readonly buffer Depths { uint depths[]; };

const int LENGTH_MAX = 1024;
const float BLOSSOM_RADIUS_MAX = 14.0;
// How far behind a surface a line may lie and still show, in nearness.
const float DEPTH_SLACK = 0.006;

void add(ivec2 pixel, float nearness, vec3 amounts) {
	if (any(greaterThanEqual(uvec2(pixel), uvec2(canvas.size)))) {
		return;
	}
	int index = pixel.y * canvas.size.x + pixel.x;
	float behind = solid_nearness(depths[index]) - nearness;
	ink_add(index, amounts * clamp(2.0 - 2.0 * behind / DEPTH_SLACK, 0.0, 1.0));
}

// Each column or row that it crosses gets its share, split between the two nearest pixels.
void line(Pose a, Pose b, float width) {
	vec2 way = b.at.xy - a.at.xy;
	bool steep = abs(way.y) > abs(way.x);
	vec2 from = steep ? a.at.yx : a.at.xy;
	way = steep ? way.yx : way.xy;
	if (abs(way.x) < 1e-5) {
		return;
	}
	float low = max(min(from.x, from.x + way.x), 0.0);
	float high = min(max(from.x, from.x + way.x), float(steep ? canvas.size.y : canvas.size.x));
	width *= length(way) / abs(way.x) * min(a.presence, b.presence);
	for (int column = int(low); float(column) < high && column < int(low) + LENGTH_MAX; column++) {
		vec2 part = clamp(vec2(column, column + 1), low, high);
		float t = (0.5 * (part.x + part.y) - from.x) / way.x;
		float across = from.y + t * way.y - 0.5;
		vec3 amounts = width * (part.y - part.x) * vec3(1, mix(a.level, b.level, t), mix(a.glow, b.glow, t));
		for (int i = 0; i < 2; i++) {
			ivec2 pixel = ivec2(column, int(floor(across)) + i);
			add(steep ? pixel.yx : pixel, mix(a.at.z, b.at.z, t),
				amounts * (i == 0 ? 1.0 - fract(across) : fract(across)));
		}
	}
}

void outline(uint node) {
	Pose a = poses[node];
	uint size = ring_size(node);
	float pixels = float(min(canvas.size.x, canvas.size.y)) / SHORT_SIDE;
	for (uint slot = 0u; slot < size; slot++) {
		uvec4 d = diamond(node, slot);
		if (d.y >= node) {
			continue;
		}
		Pose b = poses[d.y];
		vec2 way = b.at.xy - a.at.xy;
		if (p.style == STYLE_WIRE) {
			// Finer for a finer mesh, so that any number of nodes makes as much line.
			line(a, b, min(32.0 * s.edge, 0.7) * p.weight * pixels);
		} else if (d.z == NONE || d.w == NONE ||
			cross2(way, poses[d.z].at.xy - a.at.xy) * cross2(way, poses[d.w].at.xy - a.at.xy) > 0.0) {
			line(a, b, min(0.5 * (a.radius + b.radius), 1.0));
		}
	}
}

// A spark while it grows, and a blossom that opens and breathes once it has stopped.
void light_tip(uint index) {
	if (plant.tips[index].wake == 0u) {
		return;
	}
	Pose pose = poses[plant.tips[index].node];
	uint state = hash(s.life_key, index);
	float ended = plant.tips[index].ended;
	float open = ended > 0.0 ? smoothstep(0.0, 5.0 + 20.0 * random(state), seconds() - ended) : 0.0;
	float breath = 0.7 + 0.3 * sin(s.sway.y + TAU * random(state));
	float spark = ended > 0.0 ? exp(ended - seconds()) : 1.0;
	float size = 0.5 * spark * sqrt(p.tip_glow) + p.blossom * open * (0.4 + random(state));
	// Many small ones give as much light as a few large ones.
	float side = float(min(canvas.size.x, canvas.size.y));
	float radius = size * side * 0.085 / sqrt(float(s.tips) + 200.0);
	// A small picture is shown enlarged, where the least blossom would be square.
	float drawn = clamp(radius, side < 500.0 ? 1.3 : 0.9, BLOSSOM_RADIUS_MAX);
	float near = exp(-1.2 * p.haze * max(1.0 - 1.6 * pose.at.z, 0.0));
	float strength = 4.0 * breath * near * pose.presence * min(square(radius / drawn), 1.0);
	ivec2 low = ivec2(floor(pose.at.xy - 1.5 * drawn));
	int span = int(3.0 * drawn) + 2;
	for (int y = 0; y < span && strength > 0.01; y++) {
		for (int x = 0; x < span; x++) {
			vec2 from = (vec2(low + ivec2(x, y)) + 0.5 - pose.at.xy) / (1.5 * drawn);
			float falloff = square(max(1.0 - dot(from, from), 0.0));
			add(low + ivec2(x, y), pose.at.z + DEPTH_SLACK, vec3(0, 0, strength * square(falloff)));
		}
	}
}

void main() {
	uint item = item_index();
	if (item < plant.count[s.side]) {
		outline(item);
	} else if (item >= s.capacity && item < s.capacity + s.tips) {
		light_tip(item - s.capacity);
	}
}
