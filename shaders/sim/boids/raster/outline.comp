// Writes the table of outlines. A row runs along a quad from the nose to the tail, at one phase of
// the tail. A texel has the shape's two edges, in half widths from the quad's axis, and its shade.
#include "lib/items.glsl"
#include "sim/boids/raster/frame.glsl"
#include "sim/boids/raster/outline.glsl"

layout(rgba16f, binding = 0) writeonly uniform image2D outlines_image;

void main() {
	int index = int(item_index());
	ivec2 texel = ivec2(index % BOIDS_OUTLINE_COLUMNS, index / BOIDS_OUTLINE_COLUMNS);
	if (texel.y >= BOIDS_OUTLINE_ROWS) {
		return;
	}
	bool is_predator = texel.y > BOIDS_OUTLINE_PHASES;
	int shape = is_predator ? predator_shape() : p.shape;
	float margin = is_predator ? frame.margins.y : frame.margins.x;
	float phase = float(texel.y - int(is_predator)) / float(BOIDS_OUTLINE_PHASES);
	float t = mix(-margin, 1.0 + margin, (float(texel.x) + 0.5) / float(BOIDS_OUTLINE_COLUMNS));

	vec3 slice = profile(shape, phase, clamp(t, 0.0, 1.0));
	float middle = slice.x - quad_lean(shape, phase) * (t - LEAN_PIVOT);
	vec2 edges = (middle + vec2(-slice.y, slice.y)) / HALF_WIDTHS[shape];
	float ends = clamp(0.5 + 0.5 * min(t, 1.0 - t) / margin, 0.0, 1.0);
	imageStore(outlines_image, texel, vec4(edges, slice.z * ends, 0.0));
}
