// Paints the air, the pool on the ground and the shadow. Reads the sky volume. Writes the canvas.
#include "lib/pixels.glsl"
#include "lib/raster.glsl"
#include "sim/growth/raster/camera.glsl"
#include "sim/growth/raster/levels.glsl"
#include "sim/growth/surroundings.glsl"

void main() {
	ivec2 pixel = pixel_index();
	if (outside(pixel, canvas.size)) {
		return;
	}
	vec2 at = (vec2(pixel) + 0.5) * picture_size() / vec2(canvas.size);
	float level = surroundings(camera.view, at);
	paint_soft(pixel, vec3(0), soft_level(tone(level * exposure_gain())));
}
