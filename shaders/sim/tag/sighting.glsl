// A runner's offset from a tagger, as one word whose least value is the nearest: 20 bits of
// distance, as a float with 5 bits of exponent, then 12 bits of bearing.

// Keeps the squared distance, in px, within the 5 bits of exponent.
const float SIGHTING_SCALE = 1.0 / 8388608.0;
const float SIGHTING_FLOOR = 1.0 / 2147483648.0;

uint sighting_distance(float squared) {
	return floatBitsToUint(min(squared * SIGHTING_SCALE + SIGHTING_FLOOR, 1.0)) << 4 & 0xfffff000u;
}

uint sighting_bearing(vec2 offset) {
	return uint(int(round(atan(offset.y, offset.x + 1e-9) * (4096.0 / TAU)))) & 0xfffu;
}

vec2 sighting_direction(uint sighting) {
	return direction(float(sighting & 0xfffu) * (TAU / 4096.0));
}
