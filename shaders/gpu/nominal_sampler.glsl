// Runs a shader whose `main` has been renamed to `pass_main`, and gives it a sampler. It reads only
// the size of the texture at a spare unit, and changes no result.
//
// A stage with no sampler leaves the previous program's textures bound in Mesa. The Raspberry Pi's
// driver generates code for the number of textures that are bound, so it would compile such a
// program again, on the frame loop, whenever it followed a pass that it had not followed before.
//
// That driver also lets a draw's vertices be binned before earlier compute passes have finished,
// unless the vertex shader has a texture.
#undef main

layout(binding = 30) uniform sampler2D nominal_sampler;

#ifdef NOMINAL_FRAGMENT
// No buffer is attached here. The linker keeps this output, and the driver then drops its code.
layout(location = 1) out float nominal_output;
#endif

void main() {
	pass_main();
	// The width is never negative, but the compiler cannot know that, so it keeps the sampler.
	int width = textureSize(nominal_sampler, 0).x;
#if defined(NOMINAL_FRAGMENT)
	nominal_output = float(width);
#elif defined(NOMINAL_VERTEX)
	gl_Position.z += float(min(width, 0));
#else
	if (width < 0) {
		memoryBarrier();
	}
#endif
}
