// Runs once. Reads the noise texture, and writes the octaves texture: see octaves.glsl.
#define NOISE_TEXTURE
#include "lib/noise.glsl"
#include "sim/murmuration/sky.glsl"

in vec2 place;
layout(location = 0) out vec4 colour;

void main() {
	vec2 at = place * float(NOISE_PERIOD);
	colour = vec4((noise(at) + 0.5 * noise(OCTAVE_TURN * at + OCTAVE_SHIFT)) / 1.5);
}
