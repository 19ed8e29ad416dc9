// Places one dot of a far bird's cloud: each bird is a vertex, and each of its dots an instance.
// Reads the clouds that project.comp wrote. Each dot circles slowly within its cloud, at a pace and
// a radius of its own, so that no pattern lasts.
#include "lib/raster.glsl"
#include "sim/murmuration/raster/frame_block.glsl"

layout(location = 0) in vec2 centre;
// The symmetric matrix that takes the unit disc to the cloud (xx, yy, xy), and a dot's peak level.
layout(location = 1) in vec4 spread_level;
// A dot's radius in pixels, which is 0 if the bird has no dots.
layout(location = 2) in float radius;

// How many dots a bird has. If that is not whole, the last one is fainter.
layout(location = 0) uniform float dots;

flat out float peak;

// The strides of the R2 sequence, as fractions of 2 to the 32.
const uvec2 STRIDES = uvec2(0xc13fa9a9u, 0x91e10da5u);
// From one dot to the next, the angle and the squared radius move on by these shares of their
// ranges, which spreads any number of dots evenly.
const float GOLDEN_TURN = 0.381966;
const float RADIUS_STRIDE = 0.4142136;
// The first dot makes this many turns in STEP_CYCLE, and each later one a turn more.
const float TURNS = 22.0;

void main() {
	vec2 own = vec2(uint(gl_VertexID) * STRIDES) * exp2(-32.0);
	float rank = float(gl_InstanceID);
	float turns = (gl_VertexID & 1) == 0 ? TURNS + rank : -TURNS - rank;
	vec2 offset = direction(TAU * fract(own.x + rank * GOLDEN_TURN + turns * frame.time)) *
		sqrt(fract(own.y + rank * RADIUS_STRIDE));
	vec2 at = centre + spread_level.xy * offset + spread_level.z * offset.yx;
	peak = spread_level.w * min(dots - rank, 1.0);
	gl_PointSize = 2.0 * radius;
	gl_Position = radius > 0.0 ? detail_position(at) : vec4(3, 3, 0, 1);
}
