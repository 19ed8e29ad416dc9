#version 310 es
// This runs on a desktop, but a Pi's vertex shaders cannot read storage buffers.
layout(std430, binding = 0) readonly buffer Points {
	vec4 points[];
};

void main() {
	gl_Position = points[gl_VertexID];
}
