// Follows one measure of one window's mean light through time, both as drawn and as shown.
#include "render/limiter/changes.glsl"
#include "render/limiter/limiter.glsl"

// Three vectors for each measure of each window: the tiles first, then the wider windows.
layout(std430, binding = 1) buffer Windows { uvec4 windows[]; };

// What a window says of this frame.
// Showing it would complete a seventh change within a second.
const uint BARRED = 1u;
// The drawn picture keeps changing too often. One bit for each measure.
const uint STROBING = 2u;
const uint STROBING_ANY = 6u;
// The next frame may be barred or strobing.
const uint FULL = 8u;
// It has changed four times within a second.
const uint BUSY = 16u;
// Its light is not steady.
const uint SWINGING = 32u;
// It is barred, and far too fast.
const uint RUSHING = 64u;

const float SHOWN_CHANGE = 0.099;
// Fast flashing is stopped this far short of a change, which may be larger between two windows.
const float FAST_CHANGE = 0.085;
// Two cycles that take longer than this are slower than three a second.
const float TWO_CYCLES = 0.675;
const float STEADY_SWING = 0.015;
const float ENVELOPE_TIME = 2.0;

struct Track {
	Extremes seen;
	uvec3 ages;
};

struct Window {
	Track drawn, shown;
	// Bounds of the drawn value, which close in slowly.
	vec2 envelope;
	// Seconds for which it is still taken to strobe.
	float strobing;
	// Whether the last drawn change was one too many; and whether it was barred while far too fast.
	bool excessive, fast;
};

Window load_window(int index) {
	uvec4 drawn = windows[3 * index], shown = windows[3 * index + 1], rest = windows[3 * index + 2];
	return Window(Track(unpack_extremes(drawn.w, rest.x), drawn.xyz),
		Track(unpack_extremes(shown.w, rest.x >> 4), shown.xyz), unpack_pair(rest.y),
		uintBitsToFloat(rest.z), (rest.w & 1u) != 0u, (rest.w & 2u) != 0u);
}

void store_window(int index, Window w) {
	uvec2 drawn = pack_extremes(w.drawn.seen), shown = pack_extremes(w.shown.seen);
	windows[3 * index] = uvec4(w.drawn.ages, drawn.x);
	windows[3 * index + 1] = uvec4(w.shown.ages, shown.x);
	windows[3 * index + 2] = uvec4(drawn.y | shown.y << 4, pack_pair(w.envelope),
		floatBitsToUint(w.strobing), uint(w.excessive) | uint(w.fast) << 1);
}

// One change too many may be uneven timing. Two in a row are a strobe.
uint follow_drawn(inout Window w, Reading now, int measure) {
	w.drawn.ages = grow_older(w.drawn.ages, u.elapsed);
	w.strobing = max(w.strobing - u.elapsed, 0.0);
	if (follow(w.drawn.seen, now, DRAWN_CHANGE)) {
		bool excessive = age_of(w.drawn.ages, 5) <= SECOND;
		w.strobing = excessive && w.excessive ? STROBE_TIME : w.strobing;
		w.excessive = excessive;
		w.drawn.ages = add_change(w.drawn.ages);
	}
	vec2 closed = mix(vec2(now.value), w.envelope, exp(-u.elapsed / ENVELOPE_TIME));
	w.envelope = vec2(min(closed.x, now.value), max(closed.y, now.value));
	return (w.strobing > 0.0 ? STROBING << measure : 0u) |
		(age_of(w.drawn.ages, 5) <= SECOND ? FULL : 0u) |
		(age_of(w.drawn.ages, 3) <= SECOND ? BUSY : 0u) |
		(w.envelope.y - w.envelope.x > STEADY_SWING ? SWINGING : 0u);
}

// Takes in the last frame as it was shown, and asks whether this one may follow it.
uint follow_shown(inout Window w, Reading before, Reading now, bool tile) {
	if (follow(w.shown.seen, before, SHOWN_CHANGE)) {
		w.shown.ages = add_change(w.shown.ages);
	}
	w.shown.ages = grow_older(w.shown.ages, u.elapsed);
	float oldest = age_of(w.shown.ages, 5);
	w.fast = w.fast && oldest <= SAFE_SECOND;
	float least = w.fast || oldest < FAST ? FAST_CHANGE : SHOWN_CHANGE;
	bool full = w.fast || oldest <= SECOND;
	bool changes = change_to(w.shown.seen, now, least) != 0;
	w.fast = w.fast || (changes && oldest < FAST);
	// Motion shifts the moment at which a tile's pulse has faded by 0.1. WCAG exempts so small an
	// area, so a tile passes if its changes the other way keep a beat that is slow enough.
	bool on_beat = tile && age_of(w.shown.ages, 4) - age_of(w.shown.ages, 0) > TWO_CYCLES;
	return (changes && w.fast ? BARRED | RUSHING : changes && full && !on_beat ? BARRED : 0u) |
		(full || (changes && age_of(w.shown.ages, 4) <= SECOND) ? FULL : 0u);
}

// Takes the window's mean light in this frame as drawn, and in the last as shown. Returns flags.
uint watch_window(int window, vec3 drawn, vec3 shown) {
	bool tile = window < u.cells.x * u.cells.y;
	uint flags = 0u;
	for (int measure = 0; measure < u.measures; measure++) {
		Reading now = read_light(drawn, measure);
		int index = MEASURES * window + measure;
		// Using this in place of the loaded window hangs Mesa 25's compiler for a Raspberry Pi.
		if (u.first != 0) {
			Track fresh = Track(Extremes(now, now, 0), NO_CHANGES);
			store_window(index, Window(fresh, fresh, vec2(now.value), 0.0, false, false));
		}
		Window w = load_window(index);
		flags |= follow_drawn(w, now, measure);
		flags |= follow_shown(w, read_light(u.first != 0 ? drawn : shown, measure), now, tile);
		store_window(index, w);
	}
	return flags;
}
