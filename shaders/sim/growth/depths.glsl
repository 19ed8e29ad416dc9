// The layout of the depth buffer into which the compute path draws its triangles.

// The depth buffer holds a level, or a glow, as the square root of its share of this.
const float LEVEL_MAX = 8.0;

// A pixel of the depth buffer: its nearness, then the square roots of its level and glow, each
// 0..1. The nearest surface makes the greatest word.
uint pack_depth(vec3 attributes) {
	uvec3 bits = uvec3(clamp(attributes, 0.0, 1.0) * vec3(16383, 1023, 255) + 0.5);
	return bits.x << 18 | bits.y << 8 | bits.z;
}

float nearness_of(uint surface) {
	return float(surface >> 18) / 16383.0;
}

vec2 level_and_glow_roots(uint surface) {
	return vec2(surface >> 8 & 1023u, surface & 255u) / vec2(1023, 255);
}
