// Reads the palette and the exposure, and writes the ramp, as ink does, at the scale of tag's levels.
#include "sim/tag/level.glsl"

#include "sim/ink/ramp.comp"
