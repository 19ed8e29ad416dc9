// What the threads of the survey pass tell each other.
#include "sim/murmuration/murmuration.glsl"

// This step's middle of each flock.
shared vec4 centres[FLOCKS_MAX];
