// Random numbers from hashes. Hash an agent's own state, and never its index in a buffer, which
// depends on thread timing.

// The finaliser of MurmurHash3.
uint hash(uint x) {
	x = (x ^ (x >> 16)) * 0x85ebca6bu;
	x = (x ^ (x >> 13)) * 0xc2b2ae35u;
	return x ^ (x >> 16);
}

uint hash(uint a, uint b) {
	return hash(hash(a) + b);
}

// Returns a number in [0, 1), made from the top bits.
float fraction(uint bits) {
	return uintBitsToFloat(0x3f800000u | (bits >> 9)) - 1.0;
}

// Advances `state`, and returns the next number of its stream, in [0, 1).
float random(inout uint state) {
	state += 0x9e3779b9u;
	return fraction(hash(state));
}

// Returns a unit vector that is equally likely to point in any direction.
vec3 random_direction(inout uint state) {
	float y = 2.0 * random(state) - 1.0;
	return vec3(direction(TAU * random(state)) * sqrt(1.0 - y * y), y).xzy;
}
