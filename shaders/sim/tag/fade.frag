// Fades the trails in the detail. Writes the share that blending takes from each pixel, as alpha.
#include "sim/ink/factors.glsl"

layout(location = 0) out vec4 taken;

void main() {
	taken = vec4(0.0, 0.0, 0.0, 1.0 - factors.fading.x);
}
