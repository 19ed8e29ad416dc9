// What murmuration's passes share. It mirrors sim/murmuration/murmuration.h. Metres, y up.
#include "gpu/thinning.glsl"
#include "lib/shocks.glsl"

const int FLOCKS_MAX = 4;
const int FALCONS_MAX = 4;
const int ROUTE_SAMPLES = 32;
const int EDDIES = 8;
const int RIPPLES = 2;
// The birds with the lowest ids stand for the rest wherever the flock as a whole is measured.
const uint SCOUTS = 1024u;

const float GRAVITY = 9.81;
const vec3 UP = vec3(0, 1, 0);
const float SPEED_MAX = 40.0;
const float ROLL_MAX = 2.0;
// A second. Slower than a starling's, so that the beat reads at 30 frames a second too.
const float WING_BEATS = 7.5;

layout(std140, binding = 1) uniform Step {
	// For each flock, its route's velocity from now back to when the last turn had just crossed it.
	vec4 routes[FLOCKS_MAX * ROUTE_SAMPLES];
	// Where each flock's middle should be, and the bearing in which turns cross it.
	vec4 stations[FLOCKS_MAX];
	// Wave vector in x and z, in radians a size; phase; strength.
	vec4 eddies[EDDIES];
	// Where each ripple spreads from, in sizes from the middle in x and z; phase; strength.
	vec4 ripples[RIPPLES];
	vec4 wind;
	Thinning thinning;
	vec2 cloud_drift;
	// The cube root of a flock's volume; and that over the size of a flock of 4,000.
	float size;
	float scale;
	float altitude;
	// From the roost to the camera.
	float stand_off;
	float orbit;
	float aspect;
	// The cosine of half the field of view, squared but with its sign.
	float view;
	// The density of one weighed bird at a node of the guide field, where the flock's is 1.
	float per_mass;
	uint cell_mask;
	uint row_stride;
	uint plane_stride;
	uint agents;
	uint key;
	// 0 while seeding.
	uint step;
} u;

// The first half of a bird's record. The second is its position and id.
struct Flight {
	vec3 velocity;
	float roll;
	float wing_phase;
	float effort;
	uint neighbours;
	uint alarm_age;
	uint alarm_strength;
	float reach;
};

Flight unpack_flight(uvec4 bits) {
	vec4 motion = vec4(unpackSnorm2x16(bits.x), unpackSnorm2x16(bits.y));
	return Flight(motion.xyz * SPEED_MAX, motion.w * ROLL_MAX, float(bits.z & 0xffffu) / 65536.0,
		float(bits.z >> 16 & 0xffu) / 255.0, bits.z >> 24, bits.w & 0xffu, bits.w >> 8 & 0xffu,
		unpackHalf2x16(bits.w).y);
}

uvec4 pack_flight(Flight flight) {
	vec4 motion = vec4(flight.velocity / SPEED_MAX, flight.roll / ROLL_MAX);
	return uvec4(packSnorm2x16(motion.xy), packSnorm2x16(motion.zw),
		(uint(flight.wing_phase * 65536.0) & 0xffffu) | uint(flight.effort * 255.0 + 0.5) << 16 |
			min(flight.neighbours, 255u) << 24,
		flight.alarm_age | flight.alarm_strength << 8 | packHalf2x16(vec2(0.0, flight.reach)));
}

const uint FALCON_STALK = 0u;
const uint FALCON_STOOP = 1u;
const uint FALCON_WITHDRAW = 2u;

struct Falcon {
	vec3 position;
	float timer;
	vec3 velocity;
	uint mode;
	uint prey;
	float roll;
	float wing_phase;
	uint id;
};

// The falcon of a burst.
struct Stoop {
	vec4 position;
	// Its way through the flock, as a unit vector.
	vec4 dive;
	vec4 velocity;
};

struct Flock {
	vec4 centre;
	// The flow that restores the flock's proportions, a second: xx, xz, zz and yy.
	vec4 strain;
};

struct Camera {
	vec4 eye;
	// A unit vector, and the tangent of half the vertical field of view.
	vec4 aim;
};

struct Scout {
	vec4 position;
	// Velocity, and how far its farthest neighbour is.
	vec4 velocity;
};

layout(std430, binding = 3) restrict buffer Scene {
	Falcon falcons[FALCONS_MAX];
	Stoop stoops[SHOCKS_MAX];
	float cell_sizes[4];
	Flock flocks[FLOCKS_MAX];
	// A step ago, and now.
	Camera cameras[2];
	// The operator's springs, and their speeds.
	vec4 camera_framing;
	vec4 camera_motion;
	Scout scouts[SCOUTS];
} scene;

int flock_of(uint id) {
	return p.flocks == 1 ? 0 : int(id % uint(p.flocks));
}

// Flocks of the size that has been measured in the field keep to a flat oval. Larger ones fold more
// deeply, and this rises soon enough for those of a small GPU to do so too.
float wildness() {
	return u.scale < 1.0 ? u.scale : min(square(square(u.scale)), max(u.scale, 3.3));
}

// A flock's length, width and thickness, where the last is 1.
vec3 proportions() {
	float width = p.flatness * pow(max(wildness(), 1.0), -0.3);
	return vec3(width * p.elongation, width, 1.0);
}

// The cell size of the grid that was built `ago` steps before this one.
float cell_size(uint ago) {
	return scene.cell_sizes[(u.step - ago) & 3u];
}

// Rows of cells wind through one table. Far cells share an entry, which costs only time.
uint table_index(ivec3 cell) {
	uvec3 at = uvec3(cell);
	return (at.x + at.y * u.row_stride + at.z * u.plane_stride) & u.cell_mask;
}

uint cell_of(vec3 position, float size) {
	return table_index(ivec3(floor(position * (1.0 / size))));
}

// Where a bird is counted and placed in the grid that is being built. Only the zones model thins
// the grid: the nearest birds would merely be further off.
uint next_cell(vec3 position, float size, uint id) {
	uint cell = cell_of(position, size);
	return p.model == MODEL_ZONES ? thinning_cell(u.thinning, id, cell, u.cell_mask + 1u) : cell;
}

// The level direction from the camera to the roost.
vec3 camera_axis() {
	return vec3(-sin(u.orbit), 0.0, -cos(u.orbit));
}

// Level with the horizon, to a bird's right.
vec3 right_of(vec3 forward) {
	return unit(vec3(-forward.z, 0.0, forward.x + 1e-6));
}
