// Runs a compute shader that has no sampler, whose `main` has been renamed to `pass_main`, and
// gives it one. It reads only the size of the texture at a spare unit, and writes nothing.
//
// A program with no sampler leaves the previous program's textures bound in Mesa. The Raspberry
// Pi's driver generates code for the number of textures that are bound, so it would compile such a
// program again, on the frame loop, whenever it followed a pass that it had not followed before.
#undef main

layout(binding = 30) uniform sampler2D nominal_sampler;

void main() {
	pass_main();
	// This is never true, but the compiler cannot know that, so it keeps the sampler.
	if (textureSize(nominal_sampler, 0).x < 0) {
		memoryBarrier();
	}
}
