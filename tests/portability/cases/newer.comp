#version 320 es
// This shader needs OpenGL ES 3.2, and a Pi has only 3.1.
layout(local_size_x = 1) in;

void main() {
}
