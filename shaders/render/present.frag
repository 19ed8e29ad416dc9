// The one pass at output size. Reads the decks and what the flash limiter holds; writes one
// screen's part of the mixed picture.
// Traffic: hold, only in a strobe.
// Traffic: history, only in a strobe.
#include "render/compose.glsl"
#include "render/limiter/state.glsl"
#include "render/screen.glsl"

layout(std140, binding = 1) uniform Decision { State state; };
// The share of the picture that comes from the history, which is an earlier frame.
layout(binding = 4) uniform sampler2D hold;
layout(binding = 5) uniform sampler2D history;

void main() {
	vec2 exposed = exposure();
	vec3 light = compose_scaled(on_canvas, vec2(1), vec2(master * exposed.x, exposed.y));
	if (state.holding != 0) {
		vec3 earlier = textureLod(history, min(on_canvas * state.scale, state.last), 0.0).rgb;
		light = mix(light, earlier * exposed.x + exposed.y, textureLod(hold, on_canvas, 0.0).r);
	}
	write_light(light);
}
