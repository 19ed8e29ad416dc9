// The one pass at output size. Reads the decks and what the flash limiter holds; writes one
// screen's part of the mixed picture.
#include "render/compose.glsl"
#include "render/screen.glsl"

// Light that stands in for a share of the picture, already times that share; and the share.
layout(binding = 4) uniform sampler2D held;

layout(location = 14) uniform bool limiting;

void main() {
	vec4 hold = limiting ? textureLod(held, on_canvas, 0.0) : vec4(0);
	vec2 exposed = exposure();
	float share = master * (1.0 - hold.a) * exposed.x;
	write_light(compose_scaled(on_canvas, vec2(1), vec2(share, exposed.y)) + hold.rgb * exposed.x);
}
