// The camera, which frames the plant as it grows, and the backdrop. Reads the plant's framing and
// the palette. A "level" is brightness before tone mapping.
#include "lib/canvas.glsl"
#include "sim/growth/growth.glsl"

// From the camera to the middle of the plant, in sizes of the plant.
const float CAMERA_DISTANCE = 4.0;
// A sprout is framed as if it were this large, in metres.
const float FRAMED_SIZE_MIN = 0.3;
// The level that a glow of 1 adds.
const float GLOW_LEVEL = 2.5;

// The size in pixels of the picture that the plant is drawn in, and its short side.
vec2 picture_size() {
#ifdef RASTER
	return canvas.detail_size;
#else
	return vec2(canvas.size);
#endif
}

float picture_side() {
	return min(picture_size().x, picture_size().y);
}

struct View {
	vec3 middle, right, up, back;
	// Half of the plant's extent in metres, and the pixels to a metre at its middle.
	float size, scale;
};

View view() {
	vec4 framing = mix(plant.framing[1u - u.newer], plant.framing[u.newer], canvas.blend);
	framing *= 1.0 - (p.splicing != 0 ? smoothstep(0.25, 1.0, u.rewound) : 0.0);
	vec2 around = direction(u.orbit - (1.0 - canvas.blend) * u.orbit_step + radians(p.orbit));
	vec2 tilt = direction(radians(p.elevation));
	// The framing lags behind the growth, so it is given a margin.
	float tall = length(vec2(1.06 * (framing.x + framing.z), FRAMED_SIZE_MIN));
	float wide = length(vec2(1.04 * framing.y, 0.4 * FRAMED_SIZE_MIN));
	View v;
	v.middle = vec3(0, 0.5 * (mix(framing.x, tall, 0.5 * tilt.x * tilt.x) - framing.z), 0);
	v.right = vec3(around.x, 0, -around.y);
	v.back = vec3(around.y * tilt.x, tilt.y, around.x * tilt.x);
	v.up = cross(v.back, v.right);
	// A rim-grown mesh of few nodes stays a disc, which takes more of the picture than a dome.
	float few_nodes = clamp(2.0 - float(u.nodes_max) / 7000.0, 0.0, 1.0);
	// With a few more it has begun to ruffle, but is still the wider.
	float middling_nodes = clamp(2.0 - float(u.nodes_max) / 20000.0, 0.0, 1.0);
	float disc = p.source == SOURCE_RIM ? max(0.8 * few_nodes, 0.3 * middling_nodes) : 0.0;
	float depth = mix(0.85 * abs(tilt.y), 1.25, p.splicing != 0 ? disc : 1.0);
	vec2 extent = vec2(wide, 0.5 * tall * tilt.x + wide * abs(tilt.y) * depth);
	vec2 fit = 0.485 * picture_size() / extent;
	v.size = max(wide, 0.5 * tall);
	v.scale = p.zoom * min(fit.x, fit.y);
	return v;
}

// Whether the palette has a light background. Shading is then inverted, so that shade is dark ink.
bool is_background_light() {
	return palette(0.0).g > palette(1.0).g;
}

// The factor on the level of a surface that lies in a hollow, by its ambient occlusion, 0..1.
float hollow_shading(float occlusion) {
	float hollow = min(0.7 * p.occlusion * occlusion, 0.9);
	return is_background_light() ? 1.0 + 1.5 * hollow : 1.0 - hollow;
}

// The level of the air behind the plant.
float backdrop_at(vec2 pixel) {
	vec2 from_middle = (pixel - 0.5 * picture_size()) / picture_side();
	float halo = exp(-2.2 * dot(from_middle, from_middle));
	return p.backdrop * (is_background_light() ? 0.035 * (1.0 - halo) : 0.13 * halo);
}

// The light of an exposed level, of which `glow` is the part that heat gives, before exposure.
vec3 light_of(float exposed, float glow) {
	return palette(tone(exposed)) * (is_background_light() ? 1.0 : 1.0 + 0.25 * min(glow, 4.0));
}
