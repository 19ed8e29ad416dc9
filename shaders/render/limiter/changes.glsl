// Finds the changes of light that WCAG 2.3.1 counts. Two opposing changes are a flash.
#include "render/limiter/constants.h"

const vec3 LUMINANCE = vec3(LUMINANCE_RED, LUMINANCE_GREEN, LUMINANCE_BLUE);
const vec3 REDNESS = REDNESS_SCALE * vec3(1, -1, -1);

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
	return Reading(value,
		measure == 0 ? value < DARKER : light.r > RED_SHARE * dot(light, vec3(1)) + RED_MARGIN);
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
	return packUnorm2x16(pair / STORED_MAX);
}

vec2 unpack_pair(uint word) {
	return unpackUnorm2x16(word) * STORED_MAX;
}

// Packs the two values into x, and the heading and the two flags into the low four bits of y.
uvec2 pack_extremes(Extremes seen) {
	return uvec2(pack_pair(vec2(seen.low.value, seen.high.value)),
		uint(seen.heading + 1) | uint(seen.low.counts) << 2 | uint(seen.high.counts) << 3);
}

Extremes unpack_extremes(uint word, uint bits) {
	vec2 values = unpack_pair(word);
	return Extremes(Reading(values.x, (bits & 4u) != 0u), Reading(values.y, (bits & 8u) != 0u),
		int(bits & 3u) - 1);
}

// A uvec3 of ages holds the seconds since each of the last six changes, the latest first, two to a
// word. In this one, all six are long ago.
const uvec3 NO_CHANGES = uvec3(0xffffffffu);

// The elapsed time is a whole number of the ages' units, so rounding does not build up.
uvec3 grow_older(uvec3 ages, float elapsed) {
	return uvec3(pack_pair(unpack_pair(ages.x) + elapsed), pack_pair(unpack_pair(ages.y) + elapsed),
		pack_pair(unpack_pair(ages.z) + elapsed));
}

uvec3 add_change(uvec3 ages) {
	return ages << 16 | uvec3(0u, ages.xy >> 16);
}

// The age of a change in seconds. The latest change is number 0, and the oldest is number 5.
float age_of(uvec3 ages, int change) {
	return unpack_pair(ages[change >> 1])[change & 1];
}
