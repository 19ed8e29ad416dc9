// Applies a preset's glow, vignette and brightness. mix_input_set_look in render/mix_input.h packs
// them into a `look`: x and y are the weights of the picture and of its glow, each times the
// brightness, z is 4 times the vignette, and w is 0 on the compute path. On the raster
// path, w is the `dense_level` of src/sim/raster.h.

vec3 add_glow(vec3 sharp, vec3 soft, vec4 look) {
	return max(sharp * look.x + soft * look.y, 0.0);
}

// The share of the light that the vignette leaves at a place on the wall, 0..1.
float vignette_at(vec2 at, vec4 look) {
	return max(1.0 - look.z * square(dot(at - 0.5, at - 0.5)), 0.0);
}
