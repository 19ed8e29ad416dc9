#version 310 es
// This runs on some desktops, but a Pi allows 16 storage blocks, and a Mali 8.
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer First {
	uint count;
} first[9];
layout(std430, binding = 0) buffer Second {
	uint count;
} second[8];

void main() {
	first[8].count = second[7].count;
}
