#version 310 es
// Keeps 96 floats alive around a loop, which is more than a Pi has registers.
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Matrices {
	int rounds;
	mat4 m[];
};

void main() {
	uint at = gl_GlobalInvocationID.x;
	mat4 a = m[at], b = m[at + 1u], c = m[at + 2u], d = m[at + 3u], e = m[at + 4u], f = m[at + 5u];
	for (int i = 0; i < rounds; i++) {
		a += b;
		b += c;
		c += d;
		d += e;
		e += f;
		f += a;
	}
	m[at] = a + b + c + d + e + f;
}
