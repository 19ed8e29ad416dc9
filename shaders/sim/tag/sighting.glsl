// A sighting packs a runner's offset from a tagger into one word, so that atomicMin finds the
// nearest runner. The top 20 bits are the squared distance, as a float with 5 bits of exponent. The
// low 12 bits are the bearing.

// These keep the squared distance, in px, within the 5 bits of exponent.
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
