// The flocks' centres, in shared memory, for the parts of scene.comp that follow a flock.
#include "sim/murmuration/murmuration.glsl"

shared vec4 centres[FLOCKS_MAX];
