// Works out the view once, which would otherwise be much of every thread's work. Reads the plant's
// framing, and writes the buffer that camera.glsl reads.
#include "lib/items.glsl"
#include "sim/growth/view.glsl"

layout(std140, binding = 5) writeonly buffer Camera { View view; } camera;

void main() {
	if (item_index() == 0u) {
		camera.view = view();
	}
}
