// Reads the mass at each node, the route and the flock's proportions; writes the guide field.
// Positions here are in flock sizes from the flock's middle, and velocities in m/s.
#include "lib/items.glsl"
#include "sim/murmuration/guide.glsl"

layout(std430, binding = 4) buffer Mass { uint mass[]; };
layout(rgba16f, binding = 0) writeonly uniform image3D guide;

const float TURN_REACH = 2.0;
const float SWIRL = 1.1;
const float SWELL = 0.7;
const float LEAN = 0.6;
// Parts thinner than this draw together, and thicker ones spread.
const float EASY_DENSITY = 0.62;
const float PRESSURE = 2.5;
// Beyond this many sizes, stray parts head back.
const float LEASH = 1.7;
const float HOMING = 3.0;
const float STATION_KEEPING = 0.12;
const float LEANING = 0.6;
const float GROUND_CLEARANCE = 8.0;

// A turn starts on one side of the flock, and the far side learns of it later.
vec3 route_velocity(vec3 at, int flock) {
	float across = dot(at.xz, direction(u.stations[flock].w)) / TURN_REACH;
	float past = clamp(0.5 + 0.5 * across, 0.0, 0.9999) * float(ROUTE_SAMPLES - 1);
	int index = flock * ROUTE_SAMPLES + int(past);
	return mix(u.routes[index].xyz, u.routes[index + 1].xyz, fract(past));
}

// Each wave moves birds at right angles to itself, so eddies leave the spacing as it is.
vec3 eddy_velocity(vec3 at, int flock) {
	vec3 velocity = vec3(0);
	for (int i = 0; i < EDDIES; i++) {
		vec4 eddy = u.eddies[i];
		float phase = dot(eddy.xy, at.xz) + eddy.z + 2.0 * float(flock * (i + 1));
		vec2 sideways = unit(vec2(-eddy.y, eddy.x));
		velocity.xz += SWIRL * p.swirl * pow(wildness(), 0.25) * eddy.w * sideways *
			sin(phase + 1.5 * sin(eddy.z) * at.y);
		// A swell leans, so that it rolls the flock over as well as lifting it.
		float lean = (i & 1) == 0 ? LEAN : -LEAN;
		float swell = phase + lean * length(eddy.xy) * at.y + 2.0 * eddy.z + float(i);
		velocity += SWELL * p.undulation * sqrt(wildness()) * eddy.w * sin(swell) *
			vec3(-lean * unit(eddy.xy), 1.0).xzy;
	}
	return velocity;
}

// Round the level line from the camera to the roost, and fastest half a size from it.
vec3 vortex_velocity(vec3 at) {
	vec3 turning = cross(camera_axis(), at);
	return p.vortex * turning / (0.25 + dot(turning, turning));
}

// The blurred density's slope, a node, and the density itself.
vec4 density_at(ivec3 node, int flock) {
	ivec3 middle = clamp(node, ivec3(1), GUIDE_NODES - 2);
	vec4 sum = vec4(0);
	for (int z = -1; z <= 1; z++) {
		for (int y = -1; y <= 1; y++) {
			int row = mass_index(middle + ivec3(0, y, z), flock, false);
			vec3 masses = vec3(mass[row - 1], mass[row], mass[row + 1]);
			vec2 weight = 0.5 - 0.25 * abs(vec2(y, z));
			float blurred = dot(masses, vec3(0.25, 0.5, 0.25));
			sum += vec4(0.5 * (masses.z - masses.x) * weight.x * weight.y,
				0.5 * float(y) * weight.y * blurred, 0.5 * float(z) * weight.x * blurred,
				weight.x * weight.y * blurred);
		}
	}
	return sum * u.per_mass / MASS_UNIT;
}

vec3 limited(vec3 v, float most) {
	return v / max(1.0, length(v) / most);
}

void main() {
	int index = int(item_index());
	int flock = index / GUIDE_NODE_COUNT;
	if (flock >= p.flocks) {
		return;
	}
	ivec3 texel = ivec3(index % GUIDE_NODES.x, index / GUIDE_NODES.x % GUIDE_NODES.y,
		index / (GUIDE_NODES.x * GUIDE_NODES.y));
	ivec3 node = texel - ivec3(0, 0, flock * GUIDE_NODES.z);
	mass[mass_index(node, flock, true)] = 0u;
	vec3 at = (vec3(node) - 0.5 * vec3(GUIDE_NODES - 1)) * GUIDE_CELL;
	Flock whole = scene.flocks[flock];

	vec4 density = density_at(node, flock);
	float ease = 1.0 - density.w / EASY_DENSITY;
	vec3 tension = density.xyz / (density.w + 0.03) *
		(p.tension * max(ease, 0.0) + PRESSURE * min(ease, 0.0));
	vec4 strain = whole.strain;
	vec3 shaping = eddy_velocity(at, flock) + vortex_velocity(at) + limited(tension, 4.0) +
		vec3(dot(strain.xy, at.xz), strain.w * at.y, dot(strain.yz, at.xz)) -
		HOMING * unit(at) * smoothstep(LEASH, LEASH + 1.0, length(at * vec3(1, 2, 1)));

	// Larger flocks churn faster, though not in proportion, as birds fly only so fast.
	vec3 velocity = route_velocity(at, flock) + limited(shaping * pow(u.scale, 0.55), p.speed) +
		limited(STATION_KEEPING * (u.stations[flock].xyz - whole.centre.xyz), 0.5 * p.speed);
	// The flock leans into most of the wind.
	velocity -= LEANING * u.wind.xyz;
	velocity.y += max(GROUND_CLEARANCE - whole.centre.y - at.y * u.size, 0.0) * 0.5;
	imageStore(guide, texel, vec4(velocity, density.w));
}
