// Draws the overlay. Reads the font's atlas; writes a letter or a rounded box,
// encoded as sRGB and multiplied by its alpha.
layout(binding = 7) uniform sampler2D atlas;

in vec2 within;
flat in vec2 extent;
// A letter's corner in the atlas, or negative for a box; then a box's radius and rim.
flat in vec4 form;
flat in vec4 ink;
layout(location = 0) out vec4 colour;

// Pale letters blended in sRGB come out thin, so their edges are lifted.
const float EDGE_LIFT = 0.8;
const float RIM_WHITE = 0.14;

void main() {
	vec2 corner = abs(within - 0.5 * extent) - 0.5 * extent + form.z;
	float depth = form.z - length(max(corner, 0.0)) - min(max(corner.x, corner.y), 0.0);
	float cover = clamp(depth + 0.5, 0.0, 1.0);
	if (form.x >= 0.0) {
		// Under a keystone, pixels fall between texels. The next letter lies just beyond this one.
		vec2 texel = clamp(within, vec2(0.5), extent - 0.5);
		vec2 beyond = 1.0 - abs(within - texel);
		float letter = textureLod(atlas, (form.xy + texel) / vec2(textureSize(atlas, 0)), 0.0).r;
		cover = pow(max(letter * beyond.x * beyond.y, 1e-6), EDGE_LIFT);
	}
	float rim = clamp(form.w + 0.5 - depth, 0.0, min(form.w, 1.0));
	colour = vec4(mix(ink.rgb, vec3(1), RIM_WHITE * rim), 1.0) * ink.a * cover;
}
