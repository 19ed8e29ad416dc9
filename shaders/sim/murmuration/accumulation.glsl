// The accumulation buffer: how much of each pixel the birds cover. Overlapping birds add up.
#include "lib/canvas.glsl"

layout(std430, binding = 1) buffer Accumulation { uint accumulation[]; };

// The count that stands for one fully covered pixel.
const float ACCUMULATION_UNIT = 4096.0;

void accumulate(ivec2 pixel, float coverage) {
	uint amount = uint(coverage * ACCUMULATION_UNIT + 0.5);
	if (amount != 0u && all(lessThan(uvec2(pixel), uvec2(canvas.size)))) {
		atomicAdd(accumulation[pixel.y * canvas.size.x + pixel.x], amount);
	}
}
