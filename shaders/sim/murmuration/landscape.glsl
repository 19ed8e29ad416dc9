// Paints what lies behind the birds, as part of compose.comp: the sky, a line of trees, and land or
// water. Reads the camera, the sky texture and the noise texture.
#include "lib/canvas.glsl"
#include "sim/murmuration/land.glsl"
#include "sim/murmuration/view.glsl"

layout(binding = 1) uniform sampler2D sky;

// `elevation` is the tangent above the horizon, and `pixel` is a pixel's size in the same unit.
vec3 with_trees(vec3 light, float bearing, float elevation, float pixel) {
	vec2 leaf = vec2(bearing * float(NOISE_PERIOD) * 56.0, elevation * 570.0);
	float leaves = noise(leaf) + 0.6 * noise(mat2(2, 1, -1, 2) * leaf) - 0.8;
	vec3 sky_light = light;
	for (int layer = 0; layer < 2; layer++) {
		float scale = TREE_SCALES[layer];
		float line = tree_line(bearing, float(layer) * NEAR_TREES_LAYER);
		float top = scale * (line + LEAF_SHARE * leaves - NEAR_TREES_DROP * float(layer));
		float mist = p.haze * TREE_HAZES[layer] * (1.0 + exp(-2.5 * elevation / scale));
		light = mix(light, mix(palette(1.0), sky_light, min(mist, 1.0)),
			smoothstep(-1.2, 1.2, (top - elevation) / pixel));
	}
	return light;
}

float ground_mist(vec3 eye, vec3 ray) {
	float risen = mist_risen();
	if (risen == 0.0) {
		return 0.0;
	}
	vec2 ground = mist_place(eye, ray) / u.altitude;
	float banks = noise(0.5 * ground) + 0.5 * noise(mat2(2, 1, -1, 2) * 0.6 * ground) - 0.75;
	return high_mist(risen, -ray.y, banks);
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
		light = with_trees(light, bearing, below * (1.0 + RIPPLE_STRETCH * ripple), blur);
		return mix(palette(1.0), light, water_share(below, ripple));
	}
	float banks = (noise(ground / vec2(3, 5)) - 0.5) * detail;
	float mist = low_mist(below) * (1.0 + banks);
	mist = max(mist, ground_mist(view.eye, ray));
	return mix(palette(1.0), textureLod(sky, place, 0.0).rgb, mist);
}
