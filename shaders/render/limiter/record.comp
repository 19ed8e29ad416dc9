// Keeps the frame that a hold will show. It does nothing unless the next frame may be held.
// Reads the decks; writes the finished wall to the history, wherever the wall is not being held.
// DECKS is given if the decks are all on the raster path.
#include "lib/pixels.glsl"
#include "render/constants.h"
#ifdef DECKS
#include "render/compose_graded.glsl"
#else
#define DECKS DECK_COUNT
#include "render/compose.glsl"
#endif
#include "render/finite.glsl"
#include "render/limiter/state.glsl"

layout(std140, binding = BLOCK_STEP) uniform Decision { State state; };
layout(binding = 4) uniform sampler2D hold;
layout(rgba16f, binding = 0) writeonly uniform image2D history;

void main() {
	if (state.recording == 0) {
		return;
	}
	// Each invocation takes several texels, so that few are started when there is nothing to do.
	ivec2 stride = ivec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy);
	for (int y = pixel_index().y; y < state.size.y; y += stride.y) {
		for (int x = pixel_index().x; x < state.size.x; x += stride.x) {
			vec2 at = (vec2(x, y) + 0.5) / vec2(state.size);
			if (textureLod(hold, at, 0.0).r == 0.0) {
				vec4 light = vec4(compose(at), 0.0);
				imageStore(history, ivec2(x, y), finite(light) ? light : vec4(0));
			}
		}
	}
}
