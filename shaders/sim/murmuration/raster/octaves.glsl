// Reads the octaves texture, which holds the sum of the first two octaves of the clouds' noise over
// its whole period. One filtered read costs a tenth of working them out.

// Its values are 0..1.
layout(binding = 0) uniform sampler2D octaves;

// Returns about -0.75..0.75. `at` is in periods of the noise.
float two_octaves(vec2 at) {
	return 1.5 * texture(octaves, at).r - 0.75;
}
