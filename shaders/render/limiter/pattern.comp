// Finds patterns that reverse. Reads single pixels of the decks; writes the samples, and for each
// region whether a pattern reverses in it.
//
// Stripes that swap places leave every window's mean as it was, so this counts changes pixel by
// pixel. The pixels of a moving flock change often too, but each in its own time. A region has
// reversed when a quarter of its samples have changed again, and its reversals count only while a
// quarter have kept in step with them, one change for each, and far fewer change out of step.
#define DECKS DECK_COUNT
#include "lib/items.glsl"
#include "lib/random.glsl"
#include "render/compose.glsl"
#include "render/finite.glsl"
#include "render/limiter/changes.glsl"
#include "render/limiter/limiter.glsl"
#include "render/limiter/regions.glsl"

// How much of each cell of the last frame was held.
layout(binding = 4) uniform sampler2D hold;
// Three words for each measure of each sample.
layout(std430, binding = 4) buffer Samples { uint samples[]; };

const int TALLIES = GROUP_SIZE / SAMPLES;
const uint QUARTER = uint(REVERSAL_SAMPLES);
// Sums are kept in integers, with this for 1.
const float ONE = 65536.0;

struct Sample {
	Extremes seen;
	// -1 until it has followed its region's last reversal, then 0, and 1 once it has changed again.
	int lead;
	// How many changes it has made in step with its region.
	int streak;
	// Its value in the last frame as it was drawn, and in the history.
	float before, recorded;
};

struct Tally {
	// Samples that lead; those whose streak is too long; and those one and two changes short of it.
	uint leading, over, full, nearly_full;
	// Samples that change, but have lately been out of step.
	uint stray;
	// Sums of the differences from the history, over the nearly full: signed by each sample's
	// side of the pattern, as they are, without signs, and squared.
	int along, net, absolute, squares;
};

shared Tally tallies[TALLIES];

Sample load_sample(int index) {
	uint bits = samples[3 * index + 2];
	vec2 values = unpack_pair(samples[3 * index + 1]);
	return Sample(unpack_extremes(samples[3 * index], bits), int(bits >> 4 & 3u) - 1,
		int(bits >> 6), values.x, values.y);
}

void store_sample(int index, Sample s) {
	uvec2 seen = pack_extremes(s.seen);
	samples[3 * index] = seen.x;
	samples[3 * index + 1] = pack_pair(vec2(s.before, s.recorded));
	samples[3 * index + 2] = seen.y | uint(s.lead + 1) << 4 | uint(s.streak) << 6;
}

// Each sample lies at random in its own square, so that no pitch or angle of stripes is missed.
vec2 place_sample(int region, int index) {
	ivec2 place = place_of(region, u.regions.x) * SAMPLES_A_SIDE + place_of(index, SAMPLES_A_SIDE);
	uint state = hash(uint(place.x), uint(place.y));
	vec2 jitter;
	jitter.x = random(state);
	jitter.y = random(state);
	vec2 at = (vec2(place) + jitter) / vec2(u.regions * SAMPLES_A_SIDE);
	vec2 size = vec2(max(textureSize(pictures[0], 0), textureSize(details[0], 0)));
	return (floor(at * size) + 0.5) / size;
}

Region load_region(int index, bool was_held) {
	Region region = regions[index];
	region.ages = grow_older(region.ages, u.elapsed);
	// The end of a strobe shows as one more change.
	if (region.strobing > 0.0 && region.strobing <= u.elapsed) {
		region.ages = add_change(region.ages);
	}
	region.strobing = max(region.strobing - u.elapsed, -SECOND);
	region.barred = max(region.barred - u.elapsed, 0.0);
	region.held = was_held ? STROBE_TIME : max(region.held - u.elapsed, 0.0);
	return region;
}

Sample follow_sample(int index, Reading now, bool was_held, Region region) {
	Sample s = load_sample(index);
	s.recorded = was_held ? s.recorded : s.before;
	s.before = now.value;
	if (s.lead < 0 && age_of(region.ages, 0) > LATENESS) {
		s.lead = 0;
		s.streak = 0;
	}
	if (follow(s.seen, now, DRAWN_CHANGE)) {
		s.streak = s.lead > 0 ? 1 : min(s.streak + 1, TOO_MANY + 1);
		s.lead = min(s.lead + 1, 1);
	}
	return s;
}

void count_sample(int slot, Sample s, Region region) {
	// The samples take no part in the change that ends a strobe.
	int streak = s.streak + int(region.strobing > -SECOND);
	if (s.lead > 0) {
		atomicAdd(tallies[slot].leading, 1u);
	}
	if (s.lead > 0 && streak >= TOO_MANY) {
		atomicAdd(tallies[slot].over, 1u);
	}
	if (streak - max(s.lead, 0) >= TOO_MANY - 1) {
		atomicAdd(tallies[slot].full, 1u);
	}
	if (s.streak > 0 && s.streak <= STRAY_STREAK) {
		atomicAdd(tallies[slot].stray, 1u);
	}
	if (streak >= TOO_MANY - 2) {
		float difference = s.before - s.recorded;
		int whole = int(ONE * difference);
		atomicAdd(tallies[slot].nearly_full, 1u);
		atomicAdd(tallies[slot].along, whole * (s.lead == 0 ? s.seen.heading : -s.seen.heading));
		atomicAdd(tallies[slot].net, whole);
		atomicAdd(tallies[slot].absolute, abs(whole));
		atomicAdd(tallies[slot].squares, int(ONE * difference * difference));
	}
}

// Getting brighter is free, so that a strobe comes to rest on its lit frames. Leaving out each
// sample's own square takes away what mere motion adds.
float movement_of(Tally tally) {
	float count = max(float(tally.nearly_full), 2.0);
	float along = (square(float(tally.along) / ONE) - float(tally.squares) / ONE) /
		(count * (count - 1.0));
	float sliding = square(SLIDING_SHARE * float(tally.absolute) / (ONE * count));
	return 2 * tally.net > tally.absolute ? 0.0 : max(along, sliding);
}

// One reversal too many is put off until it is allowed, unless the region has lately been held, and
// so has not shown the earlier ones. Two in a row are a strobe.
Region judge_region(Region region, Tally tally) {
	if (tally.leading >= QUARTER) {
		float oldest = age_of(region.ages, 5);
		bool in_step = tally.full >= max(QUARTER, 2u * tally.stray) && 2u * tally.over >= QUARTER;
		bool excessive = in_step && oldest <= SECOND;
		if (excessive && (region.excessive || region.strobing > 0.0)) {
			region.strobing = STROBE_TIME;
		} else if (excessive && region.held == 0.0) {
			region.barred = (oldest < FAST ? SAFE_SECOND : SECOND) - oldest + 1e-4;
		}
		region.excessive = excessive;
		region.ages = add_change(region.ages);
	}
	// A fine flock must not pass this by chance, because recording halves a Pi's frame rate.
	region.full =
		tally.nearly_full >= max(QUARTER, 2u * tally.stray) && age_of(region.ages, 5) <= SECOND;
	region.movement = movement_of(tally);
	return region;
}

// Two neighbouring invocations take each sample, one for each measure.
void main() {
	int lane = int(gl_LocalInvocationIndex);
	int index = int(item_index());
	int measure = index % MEASURES;
	int in_region = index / MEASURES % SAMPLES;
	int region_index = index / (MEASURES * SAMPLES);
	int slot = lane / (MEASURES * SAMPLES) * MEASURES + measure;
	bool used = region_index < u.regions.x * u.regions.y;
	if (lane < TALLIES) {
		tallies[lane] = Tally(0u, 0u, 0u, 0u, 0u, 0, 0, 0, 0);
	}
	vec2 at = place_sample(region_index, in_region);
	vec3 light = compose(at);
	Reading now = read_light(finite(vec4(light, 0.0)) ? light : vec3(0), measure);
	bool was_held = textureLod(hold, at, 0.0).r * float(u.first == 0) > 0.0;
	// Choosing between these and the loaded ones hangs Mesa 25's compiler for a Raspberry Pi.
	if (used && u.first != 0) {
		store_sample(index, Sample(Extremes(now, now, 0), 0, 0, now.value, now.value));
		regions[MEASURES * region_index + measure] =
			Region(NO_CHANGES, -SECOND, 0.0, 0.0, 0.0, false, false);
	}
	memoryBarrierShared();
	memoryBarrierBuffer();
	barrier();

	if (used) {
		Region region = load_region(MEASURES * region_index + measure, was_held);
		Sample own = follow_sample(index, now, was_held, region);
		count_sample(slot, own, region);
		store_sample(index, own);
	}
	memoryBarrierShared();
	memoryBarrierBuffer();
	barrier();

	if (!used) {
		return;
	}
	if (tallies[slot].leading >= QUARTER) {
		Sample own = load_sample(index);
		own.streak = own.lead < 0 ? 0 : own.streak;
		own.lead = max(own.lead - 1, -1);
		store_sample(index, own);
	}
	// The region is loaded again, as a Raspberry Pi has too few registers to keep it.
	if (in_region == 0) {
		int place = MEASURES * region_index + measure;
		regions[place] = judge_region(load_region(place, was_held), tallies[slot]);
	}
}
