#version 310 es
// This shader requires an extension that a driver need not have.
#extension GL_OES_shader_image_atomic : require
layout(local_size_x = 1) in;

void main() {
}
