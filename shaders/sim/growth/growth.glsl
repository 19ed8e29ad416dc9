// Growth's state, as in sim/growth/growth.h. Lengths are in metres, with y up from the ground.
#include "lib/random.glsl"

// In a ring, the gap at the mesh's edge.
const uint NONE = 0xffffffffu;
const uint RING_MAX = 11u;
const float FULL_HEAT = 1048576.0;
// An edge at rest, as a share of the longest.
const float SPACING = 0.68;
// Crowding is counted in a box of CELLS a side.
const int CELLS = 32;
const vec3 BOX_CORNER = vec3(-0.75, -0.15, -0.75);
const float BOX_SIDE = 1.5;
// Bounds are whole numbers of this, for the atomics.
const float BOUNDS_UNIT = 1e-5;

layout(std140, binding = 1) uniform Step {
	// Where in the picture the last burst fell, and seconds since.
	vec4 gust;
	// Two phases, and how far each moves in a step.
	vec4 sway;
	uint capacity;
	uint tips;
	uint key;
	uint life_key;
	// Steps since this plant sprouted.
	uint now;
	// Which of plant.count, and of plant.framing, is the newer.
	uint side;
	uint rings;
	uint sky_slice;
	// An edge longer than this is split.
	float edge;
	// 0 until the plant starts to draw back, and 1 when it has gone.
	float rewound;
	float orbit;
	float orbit_step;
} s;

struct Node {
	vec3 at;
	int heat;
	uint normal;
	// The tip that it follows.
	uint owner;
	// How far its neighbours' middle lies out along the normal.
	float curve;
	// Where it is counted in the crowd, or NONE.
	uint cell;
};

struct Tip {
	vec3 at;
	float radius;
	vec3 heading;
	// Metres to its next fork, or to its end.
	float left;
	// It trails `at`, and the skin between the two is shaped.
	vec3 tail;
	// The source: the node that it pulls.
	uint node;
	// Which way the next fork opens; while it roams, which way it goes.
	vec3 side;
	// How many tips it will become. They have this slot and the next ones.
	uint vigour;
	// The step at which it starts, or 0 while the slot is free.
	uint wake;
	// The vigour that the next fork gives away.
	uint share;
	uint hops;
	// When it stopped, in seconds, or 0.
	float ended;
};

layout(std430, binding = 4) buffer Plant {
	uint count[2];
	// The last step at which anything grew.
	int last_growth;
	int unused;
	// Height, reach from the axis, and depth below the ground.
	int bounds[4];
	// The same, as the camera has caught up with them.
	vec4 framing[2];
	Tip tips[];
} plant;

float seconds() {
	return float(s.now) * DT;
}

uint pack_normal(vec3 normal) {
	uvec3 bits = uvec3(normal * 511.0 + 512.5);
	return bits.x | bits.y << 10 | bits.z << 20;
}

vec3 unpack_normal(uint bits) {
	return (vec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u) - 512.0) / 511.0;
}

// As texture coordinates of the box.
vec3 in_box(vec3 at) {
	return (at - BOX_CORNER) / BOX_SIDE;
}

vec3 random_direction(inout uint state) {
	float y = 2.0 * random(state) - 1.0;
	vec2 around = sqrt(1.0 - y * y) * direction(TAU * random(state));
	return vec3(around.x, y, around.y);
}
