// Paints the sky at low resolution, mirrored below the horizon. Reads the camera and the noise
// texture, and writes the sky texture. The palette runs from the glow beside the sun to the zenith,
// and ends in the birds' colour.
#define NOISE_TEXTURE
#include "lib/canvas.glsl"
#include "lib/noise.glsl"
#include "lib/pixels.glsl"
#include "sim/murmuration/view.glsl"

layout(rgba16f, binding = 0) writeonly uniform image2D sky;

// The last place in the palette that is sky.
const float ZENITH = 0.78;
const int OCTAVES = 5;

// Each octave is turned and scaled by a whole-number matrix, so the sum still repeats.
float cloud_density(vec2 at) {
	float sum = 0.0;
	float weight = 0.52;
	for (int i = 0; i < OCTAVES; i++) {
		sum += weight * noise(at);
		at = mat2(2, 1, -1, 2) * at + 7.0;
		weight *= 0.5;
	}
	return sum;
}

void main() {
	ivec2 size = imageSize(sky);
	if (outside(pixel_index(), size) || p.sky == SKY_PLAIN) {
		return;
	}
	vec3 ray = view_ray(view_at(canvas.blend), (vec2(pixel_index()) + 0.5) / vec2(size));
	ray.y = abs(ray.y);
	vec2 height = direction(radians(p.sun_height));
	vec2 bearing = height.x * direction(radians(p.sun_angle));
	vec3 sun = vec3(bearing.y, height.y, -bearing.x);
	float aside = distance(unit(ray.xz), unit(sun.xz));
	float from_sun = distance(ray, sun);

	// How far this direction is from the glow, 0..1. The glow shrinks as the sun sinks.
	float dimness = 1.0 - exp(-(2.9 * ray.y + 0.6 * aside * aside / (aside + 0.35)) *
		exp(-0.045 * p.sun_height) - 0.02 * max(2.0 - p.sun_height, 0.0));
	// Dust lies along the horizon.
	dimness += 0.16 * exp(-45.0 * ray.y);
	vec3 light = palette(ZENITH * min(dimness, 1.0));

	// The clouds are a flat layer, so they crowd into streaks towards the horizon.
	vec2 at = ray.xz / (ray.y + 0.07) * vec2(1.1, 1.5) + u.cloud_drift;
	float density = cloud_density(at);
	float cover = smoothstep(0.66 - 0.45 * p.clouds, 0.92 - 0.45 * p.clouds, density) *
		smoothstep(0.0, 0.05, ray.y) * min(8.0 * p.clouds, 1.0);
	// The side of a cloud that faces the low sun catches its light.
	float lit = clamp(0.4 + 5.0 * (density - cloud_density(at + 0.16 * unit(sun.xz))), 0.0, 1.0);
	float shade = mix(min(dimness + 0.3, 1.0), 0.62 * dimness, lit * (1.0 - 0.5 * cover));
	light = mix(light, palette(ZENITH * shade), 0.7 * cover);

	vec3 glow = palette(0.0) * smoothstep(-3.0, 1.0, p.sun_height) * (1.0 - 0.7 * cover);
	float disc = 1.0 - smoothstep(0.004, 0.009, from_sun);
	light += glow * (0.35 * exp(-22.0 * from_sun) + 1.5 * disc);
	imageStore(sky, pixel_index(), vec4(light, 1.0));
}
