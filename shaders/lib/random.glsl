// Stateless randomness. Key it on an agent's own state, never on its place in a buffer.

// The finaliser of MurmurHash3.
uint hash(uint x) {
	x = (x ^ (x >> 16)) * 0x85ebca6bu;
	x = (x ^ (x >> 13)) * 0xc2b2ae35u;
	return x ^ (x >> 16);
}

uint hash(uint a, uint b) {
	return hash(hash(a) + b);
}

// In [0, 1), from the top bits.
float fraction(uint bits) {
	return uintBitsToFloat(0x3f800000u | (bits >> 9)) - 1.0;
}

// The next number in [0, 1) of the stream that `state` is in.
float random(inout uint state) {
	state += 0x9e3779b9u;
	return fraction(hash(state));
}
