// Draws a test pattern in place of the show. Reads the screen's mask; writes one screen's part of
// the pattern. The pattern lies on the wall, so it runs on from one screen to the next, and
// coincides where screens overlap.
#define MASK_IMAGE
#define MASK_EDGES
#include "render/screen.glsl"

// The wall's width and height, in squares of the grid.
layout(location = 0) uniform vec2 squares;
// The corner of the picture that is marked, or a place far outside it if no corner is.
layout(location = 1) uniform vec2 marked;
layout(location = 2) uniform bool grey;
// The picture's width and height, in those squares.
layout(location = 3) uniform vec2 extent;

const vec3 GROUND = vec3(0.012);
const vec3 LINE = vec3(0.6);
const vec3 AXIS = vec3(0.1, 0.6, 0.9);
const vec3 BORDER = vec3(0.15, 0.9, 0.25);
const vec3 MARK = vec3(1.0, 0.4, 0.03);
const float MID_GREY = 0.2;
const float GREY_STEPS = 11.0;

// How much of this pixel a line covers, that lies `away` and is `width` pixels wide.
float stroke(float away, float pixel, float width) {
	return clamp(0.5 * width + 0.5 - abs(away) / pixel, 0.0, 1.0);
}

float strokes(vec2 away, vec2 pixel, float width) {
	return max(stroke(away.x, pixel.x, width), stroke(away.y, pixel.y, width));
}

vec3 grid(vec2 at, vec2 pixel) {
	vec3 light = mix(GROUND, LINE, strokes(at - round(at), pixel, 1.0));
	// Circles show whether the aspect is true. They repeat along a long wall.
	float span = min(squares.x, squares.y);
	float ring = length(at - span * round(at / span)) - 0.4 * span;
	light = mix(light, LINE, stroke(ring, 0.5 * (pixel.x + pixel.y), 1.5));
	return mix(light, AXIS, strokes(at, pixel, 2.0));
}

// Bands that cross every seam: an even grey, between steps from black to white.
vec3 greys() {
	vec2 at = squares.x >= squares.y ? on_wall : on_wall.yx;
	float level = floor(clamp(at.y, 0.0, 0.999) * GREY_STEPS) / (GREY_STEPS - 1.0);
	return vec3(abs(at.y - 0.5) < 1.5 / GREY_STEPS ? MID_GREY : pow(level, 2.2));
}

void main() {
	vec2 at = (on_wall - 0.5) * squares;
	vec2 pixel = fwidth(at);
	vec2 from_border = min(in_picture, 1.0 - in_picture) * extent;
	vec3 light = grey ? greys() : mix(grid(at, pixel), BORDER, strokes(from_border, pixel, 6.0));
	float from_mark = length((in_picture - marked) * extent);
	light = mix(light, MARK, stroke(from_mark - 0.6, pixel.x, 0.3 / pixel.x));
	vec2 gain = screen_gain();
	write_light(light * gain.x + gain.y);
}
