// A preset's image, fitted whole into the picture: see sim_image_texture. It is 0 round about.
float image_at(sampler2D image, vec2 fit, vec2 place) {
	vec2 at = (place - 0.5) * fit;
	return max(abs(at.x), abs(at.y)) <= 0.5 ? textureLod(image, at + 0.5, 0.0).r : 0.0;
}
