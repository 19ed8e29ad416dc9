// Covers the detail with one triangle. Reads ink's factors; writes the share of the trails that
// this frame takes away. A fragment on a Pi gets that faster from here than from the block.
#include "sim/tag/fading.glsl"

flat out float faded;

void main() {
	// Only the last vertex counts. Were all three alike, Mesa would move this to the fragments.
	faded = gl_VertexID == 2 ? 1.0 - trails_kept() : 0.0;
	gl_Position = vec4(4.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0, 0.0, 1.0);
}
