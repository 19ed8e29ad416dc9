// Samples a preset's image at `place`, 0..1 in the picture. `fit`, from sim_image_texture, fits the
// whole image into the picture. The result is 0 outside the image.
float image_at(sampler2D image, vec2 fit, vec2 place) {
	vec2 at = (place - 0.5) * fit;
	return max(abs(at.x), abs(at.y)) <= 0.5 ? textureLod(image, at + 0.5, 0.0).r : 0.0;
}
