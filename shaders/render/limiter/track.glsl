// Follows one measure of one window's light through time, and says when it flashes too often.
// Measures are scaled so that a change of 0.1 is half a flash.
#include "render/limiter/limiter.glsl"

struct Track {
	// Seconds since each of the last five changes, the latest first.
	vec4 ages;
	float oldest;
	// The bounds within which it has stayed since the last change; and that change's sign, or 0.
	float low, high, heading;
	// Bounds that close in slowly, for how far it swings.
	vec2 envelope;
	// Seconds for which it still counts as flashing.
	float alarm;
	// Whether the light has been of a kind that counts, at or since the last change.
	bool counts;
};

// A fifth change, or a sixth, is too many within these times. Holding it back can add one more.
const float FIVE_CHANGES_TIME = 0.9;
const float SIX_CHANGES_TIME = 1.1;
// Longer than the gaps in any flashing that is too fast.
const float ALARM_TIME = 0.5;
const float ENVELOPE_TIME = 2.0;
const float LONG_AGO = 10.0;

// Changes of `least` or more are counted, in the part of `linear` that is above 0. Its swing is
// taken whole, because only that shrinks in proportion when the picture is held.
void follow(inout Track track, float linear, bool counts, float least) {
	float value = max(linear, 0.0);
	if (u.first != 0) {
		track = Track(vec4(LONG_AGO), LONG_AGO, value, value, 0.0, vec2(linear), 0.0, false);
	}
	track.counts = track.counts || counts;
	track.ages = min(track.ages + u.elapsed, LONG_AGO);
	track.oldest = min(track.oldest + u.elapsed, LONG_AGO);
	track.alarm = max(track.alarm - u.elapsed, 0.0);
	vec2 closed = mix(vec2(linear), track.envelope, exp(-u.elapsed / ENVELOPE_TIME));
	track.envelope = vec2(min(closed.x, linear), max(closed.y, linear));

	bool rose = track.heading <= 0.0 && value - track.low >= least;
	bool fell = track.heading >= 0.0 && track.high - value >= least;
	if ((rose || fell) && track.counts) {
		if (track.ages.w < FIVE_CHANGES_TIME || track.oldest < SIX_CHANGES_TIME) {
			track.alarm = ALARM_TIME;
		}
		track.oldest = track.ages.w;
		track.ages = vec4(0.0, track.ages.xyz);
	}
	if (rose || fell) {
		track.counts = counts;
		track.heading = rose ? 1.0 : -1.0;
		track.low = value;
		track.high = value;
	}
	track.low = min(track.low, value);
	track.high = max(track.high, value);
}
