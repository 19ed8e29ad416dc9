#version 310 es
// It takes an optional extension for granted.
#extension GL_OES_shader_image_atomic : require
layout(local_size_x = 1) in;

void main() {
}
