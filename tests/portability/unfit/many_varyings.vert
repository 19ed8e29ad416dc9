#version 310 es
// This shader has 24 vectors of output. llvmpipe allows 32, and a Pi or a Mali only 16.
in vec4 place;
out vec4 values[24];

void main() {
	for (int i = 0; i < values.length(); i++) {
		values[i] = sin(place * float(i + 1));
	}
	gl_Position = place;
}
