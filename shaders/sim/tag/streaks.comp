// The first pass of the raster path. Reads the runners, taggers and shortlists. Moves each agent's
// streak on, so that it runs from where the agent was last drawn to where it is now. Adds the
// runners that are in the open to the sums of the haze.
#include "sim/tag/haze.glsl"
#include "sim/tag/speck.glsl"

// How many runners are drawn, and the index of the first one's streak. The taggers' come before.
layout(location = 0) uniform uvec2 drawn;
// The share of a runner's light that goes into the haze, and not into its streak.
layout(location = 1) uniform float haze_share;

// See struct streak in sim/tag/state.h.
layout(std430, binding = 7) restrict buffer Streaks { uvec2 streaks[]; };

// An agent that has come farther than this many px has jumped, and leaves no streak on the way.
const float JUMP = 4.0 * TAG_STREAK_MAX;
// One runner adds at most this many times the ordinary light to the haze.
const float HAZE_LIGHT_MAX = 32.0;

void move_streak(uint index, uvec2 place, float area) {
	uint last = streaks[index].x;
	uvec2 head = place & 0xffff0000u;
	vec2 way = offset(uvec2(last << 16, last & 0xffff0000u), head);
	float squared = dot(way, way);
	way *= squared > square(JUMP) ? 0.0 : inversesqrt(max(squared, square(TAG_STREAK_MAX)));
	streaks[index] = uvec2(head.x >> 16 | head.y,
		packSnorm4x8(vec4(way, 0.0, 0.0)) | packHalf2x16(vec2(0.0, area)));
}

void move_runner(uint slot) {
	uvec4 runner = runners[slot];
	Speck speck = speck_of(runner);
	uvec2 place = moved(runner.xy, speck.shift - way_ahead(velocity_of(runner)));
	move_streak(drawn.y + slot, place, speck.area * (1.0 - haze_share * speck.off_wall));
	haze_add(place, min(speck.area / u.speck_area, HAZE_LIGHT_MAX) * speck.off_wall, speck.hue);
}

void move_tagger(uint index) {
	vec2 ahead = way_ahead(taggers[index].velocity * (1.0 + p.boost));
	move_streak(index, moved(taggers[index].place, -ahead), 1.0);
}

void main() {
	if (item_index() < drawn.x) {
		move_runner(item_index());
	} else if (item_index() - drawn.x < uint(u.taggers)) {
		move_tagger(item_index() - drawn.x);
	}
}
