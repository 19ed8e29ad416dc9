#version 320 es
// A Pi stops at 3.1.
layout(local_size_x = 1) in;

void main() {
}
