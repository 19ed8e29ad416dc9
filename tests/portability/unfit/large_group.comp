#version 310 es
// This runs on a desktop, but a Pi allows 256 invocations in a group.
layout(local_size_x = 512) in;

void main() {
}
