// Reads the font's atlas; writes a letter or a rounded box, sRGB-encoded and times its alpha.
layout(binding = 7) uniform sampler2D atlas;

in vec2 within;
flat in vec2 extent;
// A letter's corner in the atlas, or negative for a box; then a box's radius and rim.
flat in vec4 form;
flat in vec4 ink;
out vec4 colour;

// Pale letters blended in sRGB come out thin, so their edges are lifted.
const float EDGE_LIFT = 0.8;
const float RIM_WHITE = 0.14;

void main() {
	vec2 corner = abs(within - 0.5 * extent) - 0.5 * extent + form.z;
	float depth = form.z - length(max(corner, 0.0)) - min(max(corner.x, corner.y), 0.0);
	float cover = clamp(depth + 0.5, 0.0, 1.0);
	if (form.x >= 0.0) {
		cover = pow(max(texelFetch(atlas, ivec2(form.xy + within), 0).r, 1e-6), EDGE_LIFT);
	}
	float rim = clamp(form.w + 0.5 - depth, 0.0, min(form.w, 1.0));
	colour = vec4(mix(ink.rgb, vec3(1), RIM_WHITE * rim), 1.0) * ink.a * cover;
}
