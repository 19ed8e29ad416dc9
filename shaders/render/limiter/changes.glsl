// Finds the changes of light that WCAG 2.3.1 counts. Two opposing changes are a flash.

// There are two measures, luminance and redness, each scaled so that 0.1 is a change.
const int MEASURES = 2;
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
// WCAG's red change is 20/320 in R - G - B.
const vec3 REDNESS = 1.6 * vec3(1, -1, -1);
// A change counts if either end is darker than 0.8, or has 0.8 of its light in red.
const float DARKER = 0.805;
const float RED_SHARE = 0.79;
// The least change in the drawn picture that counts. It allows for errors of measurement.
const float DRAWN_CHANGE = 0.095;
// Values and ages are stored in 16 bits, from 0 to this.
const float RANGE = 2.0;

struct Reading {
	float value;
	// Whether a change to or from this light counts.
	bool counts;
};

// The extremes since the last change, and that change's sign, or 0 before the first.
struct Extremes {
	Reading low, high;
	int heading;
};

Reading read_light(vec3 light, int measure) {
	float value = max(dot(light, measure == 0 ? LUMINANCE : REDNESS), 0.0);
	return Reading(
		value, measure == 0 ? value < DARKER : light.r > RED_SHARE * dot(light, vec3(1)) + 1e-3);
}

// The sign of the change of `least` or more that `now` completes, or 0 if it completes none.
int change_to(Extremes seen, Reading now, float least) {
	bool rise_counts = any(bvec2(now.counts, seen.low.counts));
	bool fall_counts = any(bvec2(now.counts, seen.high.counts));
	bool rose = all(bvec3(seen.heading <= 0, now.value - seen.low.value >= least, rise_counts));
	bool fell = all(bvec3(seen.heading >= 0, seen.high.value - now.value >= least, fall_counts));
	return mix(-int(fell), 1, rose);
}

// Takes in a reading, and returns whether it completed a change.
bool follow(inout Extremes seen, Reading now, float least) {
	int change = change_to(seen, now, least);
	if (change != 0 || now.value < seen.low.value) {
		seen.low = now;
	}
	if (change != 0 || now.value > seen.high.value) {
		seen.high = now;
	}
	seen.heading = change != 0 ? change : seen.heading;
	return change != 0;
}

uint pack_pair(vec2 pair) {
	return packUnorm2x16(pair / RANGE);
}

vec2 unpack_pair(uint word) {
	return unpackUnorm2x16(word) * RANGE;
}

// One word, and four bits.
uvec2 pack_extremes(Extremes seen) {
	return uvec2(pack_pair(vec2(seen.low.value, seen.high.value)),
		uint(seen.heading + 1) | uint(seen.low.counts) << 2 | uint(seen.high.counts) << 3);
}

Extremes unpack_extremes(uint word, uint bits) {
	vec2 values = unpack_pair(word);
	return Extremes(Reading(values.x, (bits & 4u) != 0u), Reading(values.y, (bits & 8u) != 0u),
		int(bits & 3u) - 1);
}

// Seconds since each of the last six changes, the latest first, in pairs.
const uvec3 NO_CHANGES = uvec3(0xffffffffu);

// The elapsed time is a whole number of the ages' units, so rounding does not build up.
uvec3 grow_older(uvec3 ages, float elapsed) {
	return uvec3(pack_pair(unpack_pair(ages.x) + elapsed), pack_pair(unpack_pair(ages.y) + elapsed),
		pack_pair(unpack_pair(ages.z) + elapsed));
}

uvec3 add_change(uvec3 ages) {
	return ages << 16 | uvec3(0u, ages.xy >> 16);
}

// The latest is 0, and the oldest 5.
float age_of(uvec3 ages, int change) {
	return unpack_pair(ages[change >> 1])[change & 1];
}
