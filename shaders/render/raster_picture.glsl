// Reads the picture that a system has left on the raster path: see lib/raster.glsl.

// A row of the ramp at a level. Row 0 has the colours, and row 1 the exposed levels.
vec4 ramp_at(sampler2D ramp, float level, int row) {
	vec2 texel = vec2(level * float(RAMP_SIZE - 1), row) + 0.5;
	return textureLod(ramp, texel / vec2(RAMP_SIZE, RAMP_ROWS), 0.0);
}

vec3 light_of_entry(vec4 entry, vec3 tint) {
	vec3 root = entry.rgb + entry.a * tint;
	return root * root;
}

// What a canvas of the compute path would hold at a place, 0..1: the light, and the exposed level.
// `soft` is the raster path's canvas at that place.
vec4 raster_picture(vec4 soft, sampler2D detail, sampler2D ramp, vec2 at) {
	vec4 drawn = textureLod(detail, at, 0.0);
	float level = drawn.r + soft.a;
	vec4 exposed = ramp_at(ramp, level, 1);
	return vec4(light_of_entry(ramp_at(ramp, level, 0), soft.rgb), exposed.r * (1.0 - drawn.g));
}
