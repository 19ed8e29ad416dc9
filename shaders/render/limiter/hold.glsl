// Shows an earlier frame where the flash limiter holds the picture, as part of the last pass.
#include "render/limiter/state.glsl"
#include "render/screen.glsl"

layout(std140, binding = BLOCK_STEP) uniform Decision { State state; };
// The share of the picture that comes from the history, which is an earlier frame.
layout(binding = 4) uniform sampler2D hold;
layout(binding = 5) uniform sampler2D history;

// `light` is this frame's, with screen_gain's `gain` applied.
vec3 with_held(vec3 light, vec2 gain) {
	if (state.holding != 0) {
		vec3 earlier = textureLod(history, min(on_wall * state.scale, state.last), 0.0).rgb;
		light = mix(light, earlier * gain.x + gain.y, textureLod(hold, on_wall, 0.0).r);
	}
	return light;
}
