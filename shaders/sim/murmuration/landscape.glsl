// Paints what lies behind the birds, as part of compose.comp: the sky, a line of trees, and land or
// water. Reads the camera, the sky texture and the noise texture.
#include "lib/canvas.glsl"
#include "lib/noise.glsl"
#include "sim/murmuration/view.glsl"

layout(binding = 1) uniform sampler2D sky;

// The tangent of the tallest tree's elevation.
const float TREE_TOP = 0.03;
// The values of `height` between which mist rises over the land, and its share of the sky's light.
const vec2 MIST_HEIGHTS = vec2(0.25, 0.7);
const float MIST_LIGHT = 0.62;

// The height of a line of trees. `bearing` is in turns, so that the line closes on itself.
float tree_line(float bearing, float layer) {
	float x = bearing * float(NOISE_PERIOD);
	float woods = smoothstep(0.25, 0.75, noise(vec2(x, 11.0 + layer)));
	float crowns = sqrt(noise(vec2(7.0 * x, 17.0 + layer)));
	return 0.16 + 0.62 * woods * (0.35 + 0.65 * crowns) + 0.1 * noise(vec2(17.0 * x, 23.0 + x));
}

// `elevation` is the tangent above the horizon, and `pixel` is a pixel's size in the same unit.
vec3 with_trees(vec3 light, float bearing, float elevation, float pixel) {
	vec2 leaf = vec2(bearing * float(NOISE_PERIOD) * 56.0, elevation * 570.0);
	float leaves = noise(leaf) + 0.6 * noise(mat2(2, 1, -1, 2) * leaf) - 0.8;
	vec3 sky_light = light;
	for (int layer = 0; layer < 2; layer++) {
		float scale = TREE_TOP * (layer == 0 ? 0.45 : 0.75);
		float top = scale * (tree_line(bearing, float(layer) * 9.0) + 0.13 * leaves -
			0.1 * float(layer));
		float mist = p.haze * (layer == 0 ? 0.9 : 0.1) * (1.0 + exp(-2.5 * elevation / scale));
		light = mix(light, mix(palette(1.0), sky_light, min(mist, 1.0)),
			smoothstep(-1.2, 1.2, (top - elevation) / pixel));
	}
	return light;
}

// The land is as dark as the birds, so a camera that is high enough to see them against it looks
// down on mist, lit by the sky. This is how much of the sky's light that gives along a ray.
float ground_mist(vec3 eye, vec3 ray) {
	float risen = p.camera == CAMERA_GROUND ? smoothstep(MIST_HEIGHTS.x, MIST_HEIGHTS.y, p.height)
		: 0.0;
	if (risen == 0.0) {
		return 0.0;
	}
	float below = -ray.y;
	vec2 ground = (eye.xz + ray.xz * eye.y / (below + 0.03)) / u.altitude;
	float banks = noise(0.5 * ground) + 0.5 * noise(mat2(2, 1, -1, 2) * 0.6 * ground) - 0.75;
	return risen * smoothstep(0.0, 0.06, below) *
		(MIST_LIGHT + 0.3 * banks * min(5.0 * below, 1.0));
}

vec3 landscape(vec2 place) {
	View view = view_at(canvas.blend);
	vec3 ray = view_ray(view, place);
	float elevation = ray.y * inversesqrt(max(dot(ray.xz, ray.xz), 1e-6));
	if (elevation > TREE_TOP) {
		return textureLod(sky, place, 0.0).rgb;
	}
	float bearing = atan(ray.x, -ray.z) / TAU;
	float pixel = 2.0 * view.spread.y / float(canvas.size.y);
	if (elevation >= 0.0) {
		return with_trees(textureLod(sky, place, 0.0).rgb, bearing, elevation, pixel);
	}
	// The rest is ground, whose detail fades out before it is finer than a pixel.
	float below = -elevation;
	vec2 ground = vec2(bearing * float(NOISE_PERIOD) * 3.0, 26.0 * log(below + 0.004));
	float detail = smoothstep(0.0, 0.03, below);
	if (p.sky == SKY_WATER) {
		vec2 flow = u.cloud_drift.xx * vec2(8, 40);
		float ripple = noise(ground * vec2(1, 2) + flow) + noise(ground * vec2(3, 5) - flow);
		ripple = (ripple - 1.0) * detail;
		vec3 light = textureLod(sky, place + vec2(0.0, 0.035 * ripple), 0.0).rgb;
		float blur = pixel * (1.0 + 2.0 * detail);
		light = with_trees(light, bearing, below * (1.0 + 0.35 * ripple), blur);
		return mix(palette(1.0), light, (0.3 + 0.6 * exp(-9.0 * below)) * (1.0 + 0.15 * ripple));
	}
	float banks = (noise(ground / vec2(3, 5)) - 0.5) * detail;
	float mist = 0.2 * p.haze * exp(-55.0 * below) * (1.0 + banks);
	mist = max(mist, ground_mist(view.eye, ray));
	return mix(palette(1.0), textureLod(sky, place, 0.0).rgb, mist);
}
