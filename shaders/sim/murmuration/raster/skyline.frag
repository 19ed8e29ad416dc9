// Draws the two lines of trees into the detail, or with MIRRORED their reflection. Reads the
// skyline's texture, and the octaves texture for ripples.
#include "sim/murmuration/raster/octaves.glsl"

layout(binding = 2) uniform sampler2D skyline;

in vec2 place;
flat in vec3 gain_levels;
#ifdef MIRRORED
in vec3 ripple;
#endif
layout(location = 0) out vec4 level;

void main() {
	vec2 at = place;
#ifdef MIRRORED
	at.y += ripple.z * texture(octaves, ripple.xy).r;
#endif
	vec2 cover = clamp((texture(skyline, at).rg - 0.5) * gain_levels.x + 0.5, 0.0, 1.0);
	// Light falls off exponentially with the level, so the squares give an even edge.
	cover = cover * cover * gain_levels.yz;
	level = vec4(max(cover.x, cover.y));
}
