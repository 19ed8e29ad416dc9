// The light of the sky along a ray, on either path. The palette runs from the glow beside the sun to
// the zenith, and ends in the birds' colour.
#include "lib/canvas.glsl"
#include "sim/murmuration/sun.glsl"

// The last place in the palette that is sky.
const float ZENITH = 0.78;
// Each octave of cloud is turned and scaled by a whole-number matrix, so the sum still repeats.
const mat2 OCTAVE_TURN = mat2(2, 1, -1, 2);
const float OCTAVE_SHIFT = 7.0;
const float FIRST_OCTAVE = 0.52;
// A cloud is lit where there is less cloud this far towards the sun.
const float CLOUD_LIGHT_STEP = 0.16;
// The clouds are a flat layer, so they crowd into streaks towards the horizon, up to a limit.
const vec2 CLOUD_SCALE = vec2(1.1, 1.5);
const float CLOUD_HORIZON = 0.07;

// Where a ray meets the clouds, in cells of their noise.
vec2 cloud_place(vec3 ray, vec2 drift) {
	return ray.xz / (ray.y + CLOUD_HORIZON) * CLOUD_SCALE + drift;
}

// `ray` is a unit vector that does not point down. `cloud` is the density of cloud there, and a step
// towards the sun. `disc` is how much of the sun's disc shows.
vec3 sky_light(vec3 ray, Sun sun, vec2 cloud, float disc) {
	float aside = distance(unit(ray.xz), sun.bearing);
	// How far this direction is from the glow, 0..1.
	float dimness = 1.0 -
		exp(-(2.9 * ray.y + 0.6 * aside * aside / (aside + 0.35)) * sun.falloff - sun.dusk);
	// Dust lies along the horizon.
	dimness += 0.16 * exp(-45.0 * ray.y);
	vec3 light = palette(ZENITH * min(dimness, 1.0));

	float cover = smoothstep(0.66 - 0.45 * p.clouds, 0.92 - 0.45 * p.clouds, cloud.x) *
		smoothstep(0.0, 0.05, ray.y) * min(8.0 * p.clouds, 1.0);
	// The side of a cloud that faces the low sun catches its light.
	float lit = clamp(0.4 + 5.0 * (cloud.x - cloud.y), 0.0, 1.0);
	float shade = mix(min(dimness + 0.3, 1.0), 0.62 * dimness, lit * (1.0 - 0.5 * cover));
	light = mix(light, palette(ZENITH * shade), 0.7 * cover);

	vec3 glow = sun.glow * (1.0 - 0.7 * cover);
	return light + glow * (0.35 * exp(-22.0 * distance(ray, sun.at)) + 1.5 * disc);
}
