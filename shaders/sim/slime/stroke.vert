// Places one end of a stroke in the detail. Reads a struct slime_vertex, and writes `line`.
#include "lib/canvas.glsl"
#include "sim/slime/constants.h"

layout(location = 0) in vec2 place;
layout(location = 1) in vec2 heading;
layout(location = 2) in float ink;

// See stroke.frag.
flat out vec4 line;

void main() {
	gl_Position = vec4(2.0 * place, 0.0, 1.0);
	vec2 normal = (heading.yx * 255.0 - 128.0) * vec2(-1, 1) / (127.0 * SLIME_STROKE_REACH);
	line = ink * vec4(normal, -dot(normal, (place + 0.5) * canvas.detail_size), 1.0);
}
