// Follows one measure of one window's mean light through time, both as drawn and as shown.
#include "render/limiter/changes.glsl"
#include "render/limiter/sums.glsl"

// Three vectors for each measure of each window: the tiles first, then the wider windows.
layout(std430, binding = 1) buffer Windows { uvec4 windows[]; };

// The flags that a window sets for this frame.
// Showing the frame would complete a seventh change within a second.
const uint BARRED = 1u;
// The drawn picture keeps changing too often. One bit for each measure.
const uint STROBING = 2u;
const uint STROBING_ANY = 6u;
// The next frame may be barred or strobing.
const uint FULL = 8u;
// The window has changed four times within a second.
const uint BUSY = 16u;
// The window's light is not steady.
const uint SWINGING = 32u;
// The frame is barred, and the window flashes far too fast.
const uint TOO_FAST = 64u;

struct Track {
	Extremes seen;
	uvec3 ages;
};

// A window's Drawn and Shown halves are loaded and stored in turn, to spare registers.
// Each half has one of the window's three vectors, and its own words of the third vector.
struct Drawn {
	Track track;
	// Bounds of the value, which close in slowly.
	vec2 envelope;
	// Seconds for which the window is still taken to strobe.
	float strobing;
	// Whether the last change was one too many.
	bool excessive;
};

struct Shown {
	Track track;
	// Whether the window was barred while flashing far too fast.
	bool fast;
};

// The bits of a track's extremes leave this one free for a flag.
const uint FLAG_BIT = 16u;

Drawn load_drawn(int index) {
	uvec4 own = windows[3 * index];
	uvec3 rest = windows[3 * index + 2].xyz;
	return Drawn(Track(unpack_extremes(own.w, rest.x), own.xyz), unpack_pair(rest.y),
		uintBitsToFloat(rest.z), (rest.x & FLAG_BIT) != 0u);
}

void store_drawn(int index, Drawn w) {
	uvec2 seen = pack_extremes(w.track.seen);
	windows[3 * index] = uvec4(w.track.ages, seen.x);
	windows[3 * index + 2].xyz = uvec3(
		seen.y | (w.excessive ? FLAG_BIT : 0u), pack_pair(w.envelope), floatBitsToUint(w.strobing));
}

Shown load_shown(int index) {
	uvec4 own = windows[3 * index + 1];
	uint rest = windows[3 * index + 2].w;
	return Shown(Track(unpack_extremes(own.w, rest), own.xyz), (rest & FLAG_BIT) != 0u);
}

void store_shown(int index, Shown w) {
	uvec2 seen = pack_extremes(w.track.seen);
	windows[3 * index + 1] = uvec4(w.track.ages, seen.x);
	windows[3 * index + 2].w = seen.y | (w.fast ? FLAG_BIT : 0u);
}

// One change too many may be uneven timing. Two in a row are a strobe.
uint follow_drawn(inout Drawn w, Reading now, int measure) {
	w.track.ages = grow_older(w.track.ages, u.elapsed);
	w.strobing = max(w.strobing - u.elapsed, 0.0);
	if (follow(w.track.seen, now, DRAWN_CHANGE)) {
		bool excessive = age_of(w.track.ages, 5) <= SECOND;
		w.strobing = excessive && w.excessive ? STROBE_TIME : w.strobing;
		w.excessive = excessive;
		w.track.ages = add_change(w.track.ages);
	}
	vec2 closed = mix(vec2(now.value), w.envelope, exp(-u.elapsed / ENVELOPE_TIME));
	w.envelope = vec2(min(closed.x, now.value), max(closed.y, now.value));
	return (w.strobing > 0.0 ? STROBING << measure : 0u) |
		(age_of(w.track.ages, 5) <= SECOND ? FULL : 0u) |
		(age_of(w.track.ages, 3) <= SECOND ? BUSY : 0u) |
		(w.envelope.y - w.envelope.x > STEADY_SWING ? SWINGING : 0u);
}

// Takes in the last frame as it was shown, and asks whether this one may follow it. It has no
// branches, since on a Raspberry Pi each would keep its results in registers for the whole loop.
uint follow_shown(inout Shown w, Reading before, Reading now, bool tile) {
	uvec3 added = add_change(w.track.ages);
	bool changed = follow(w.track.seen, before, SHOWN_CHANGE);
	w.track.ages = grow_older(mix(w.track.ages, added, bvec3(changed)), u.elapsed);
	float latest = age_of(w.track.ages, 0);
	float fifth = age_of(w.track.ages, 4);
	float oldest = age_of(w.track.ages, 5);
	bool too_fast = oldest < FAST;
	bool fast = all(bvec2(w.fast, oldest <= SAFE_SECOND));
	bool full = any(bvec2(fast, oldest <= SECOND));
	float least = mix(SHOWN_CHANGE, FAST_CHANGE, any(bvec2(fast, too_fast)));
	bool changes = change_to(w.track.seen, now, least) != 0;
	w.fast = any(bvec2(fast, all(bvec2(changes, too_fast))));
	// Motion shifts the moment at which a tile's pulse has faded by 0.1. WCAG exempts so small an
	// area, so a tile passes if its changes the other way keep a beat that is slow enough.
	bool on_beat = all(bvec2(tile, fifth - latest > TWO_CYCLES));
	return uint(all(bvec2(changes, w.fast))) * (BARRED | TOO_FAST) |
		uint(all(bvec3(changes, full, !on_beat))) * BARRED |
		uint(any(bvec2(full, all(bvec2(changes, fifth <= SECOND))))) * FULL;
}

// Follows the window that covers this box of cells. Returns flags.
uint watch_window(int window, uint box) {
	bool tile = window < u.cells.x * u.cells.y;
	bool first = u.first != 0;
	uint flags = 0u;
	for (int measure = 0; measure < u.measures; measure++) {
		Reading now = read_light(mean_light(unpack_box(box), false), measure);
		Reading before = read_light(mean_light(unpack_box(box), true), measure);
		before = Reading(
			mix(before.value, now.value, first), mix(before.counts, now.counts, first));
		int index = MEASURES * window + measure;
		// Using this in place of the loaded window hangs Mesa 25's compiler for a Raspberry Pi.
		if (first) {
			Track fresh = Track(Extremes(now, now, 0), NO_CHANGES);
			store_drawn(index, Drawn(fresh, vec2(now.value), 0.0, false));
			store_shown(index, Shown(fresh, false));
		}
		Drawn drawn = load_drawn(index);
		flags |= follow_drawn(drawn, now, measure);
		store_drawn(index, drawn);
		Shown shown = load_shown(index);
		flags |= follow_shown(shown, before, now, tile);
		store_shown(index, shown);
	}
	return flags;
}
