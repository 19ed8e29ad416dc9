// What is seen round the plant. Reads the sky volume.
#include "sim/growth/view.glsl"

layout(binding = 1) uniform sampler3D sky;

// The level where there is no plant: the air, and a pool of light on the ground, with a shadow.
float surroundings(View v, vec2 pixel) {
	vec2 offset = (pixel - 0.5 * picture_size()) / v.scale;
	vec3 eye = v.middle + v.back * CAMERA_DISTANCE * v.size;
	vec3 ray = offset.x * v.right - offset.y * v.up - v.back * CAMERA_DISTANCE * v.size;
	float air = backdrop_at(pixel);
	if (ray.y > -1e-4 || eye.y <= 0.0) {
		return air;
	}
	vec3 ground = eye - ray * eye.y / ray.y;
	float pool = p.backdrop * exp(-1.1 * dot(ground.xz, ground.xz) / square(v.size));
	float seen = textureLod(sky, in_box(ground + vec3(0, 0.03, 0)), 0.0).x;
	float standing = 1.0 - smoothstep(0.2, 0.9, u.rewound);
	float shade = (1.0 - pow(seen, 1.5 * p.occlusion + 1e-3)) * standing;
	return is_background_light() ? air + pool * (0.05 + 0.5 * shade)
		: air + pool * (0.16 - 0.25 * shade) * 0.8;
}
