// Reads the boids' quads, and extends the lines that trace their trails.
//
// All the lines are one strip of triangles. A line's first and last points have no width, so the
// triangles that join two lines have no area. The second point follows the boid. The others stay
// where they were left, and move back through the buffer as new ones are added.
#include "lib/items.glsl"
#include "sim/boids/boids.glsl"
#include "sim/boids/raster/line.glsl"
#include "sim/boids/raster/quad.glsl"

// A point is its two vertices.
layout(std430, binding = 0) restrict buffer Lines { uvec4 points[]; };
layout(std430, binding = 2) restrict readonly buffer Quads { Quad quads[]; };

const uint POINTS = uint(BOIDS_LINE_POINTS);
// The point that follows the boid, and the newest that does not.
const uint HEAD = 1u;
const uint NEWEST = 2u;
// Half a line's width in px, and at least in pixels.
const float HALF_WIDTH = 1.1;
// A boid that has moved this far in clip space since the last frame has wrapped round.
const float WRAP_DISTANCE = 0.5;

uvec4 make_point(vec2 place, vec2 side, float dwell) {
	uint rest = packUnorm2x16(vec2(fract(line_now()), sqrt(dwell / LINE_DWELL_MAX)));
	vec4 stored = (place.xyxy + vec4(-side, side)) / (2.0 * LINE_PLACE_RANGE) + 0.5;
	return uvec4(packUnorm2x16(stored.xy), rest, packUnorm2x16(stored.zw), rest);
}

vec2 place_of(uvec4 point) {
	return line_place(0.5 * (unpackUnorm2x16(point.x) + unpackUnorm2x16(point.z)));
}

// The point with no width and no light.
uvec4 closed(uvec4 point) {
	return uvec2(point.x, point.y & 0xffffu).xyxy;
}

// Moves a line's points back, so that there is room for `count` new ones.
void make_room(uint first, uint count) {
	points[first + POINTS - 1u] = closed(points[first + POINTS - 1u - count]);
	for (uint i = POINTS - 2u; i >= NEWEST + count; i--) {
		points[first + i] = points[first + i - count];
	}
}

void main() {
	uint id = item_index();
	if (id >= frame.lines) {
		return;
	}
	uint first = id * POINTS;
	vec2 place = quads[BOIDS_PREDATORS_MAX + id].centre;
	uvec4 start = make_point(place, vec2(0), 0.0);
	if (id >= frame.kept_lines) {
		for (uint i = 0u; i < POINTS; i++) {
			points[first + i] = start;
		}
		return;
	}
	uvec4 last_head = points[first + HEAD];
	uvec4 newest = points[first + NEWEST];
	if (distance(place, place_of(last_head)) > WRAP_DISTANCE) {
		make_room(first, 2u);
		points[first + NEWEST + 1u] = closed(last_head);
		newest = start;
	} else if (line_age(unpackUnorm2x16(newest.y).x) * float(POINTS - NEWEST - 2u) >=
		frame.line_life) {
		make_room(first, 1u);
		newest = last_head;
	}
	points[first + NEWEST] = newest;

	// A trail is thicker where its boid was slower. Half a step at cruising speed keeps the
	// measure sound just after a point has been added.
	float scale = canvas.detail_size.x / u.world.x;
	vec2 moved = (place - place_of(newest)) / canvas.detail_to_clip;
	float steps = line_age(unpackUnorm2x16(newest.y).x);
	float speed = (length(moved) + 0.5 * u.stride / u.ticks_per_px * scale) / ((steps + 0.5) * DT);
	float half_width = HALF_WIDTH * max(scale, 1.0);
	float light = unpackHalf2x16(quads[BOIDS_PREDATORS_MAX + id].sprite.y).y;
	float dwell = light / (speed * half_width);
	vec2 side = unit(vec2(-moved.y, moved.x)) * half_width * canvas.detail_to_clip;
	points[first] = start;
	points[first + HEAD] = make_point(place, side, dwell);
}
