// Scales ink's levels for tag's raster path, whose detail holds the trails from frame to frame. The
// agents' own light is in the trails too. Include this before any other file of ink.
#include "sim/tag/constants.h"

#define INK_KEPT_COVERAGE (TAG_COVERAGE_RANGE * (1.0 + p.trail_strength))
#include "sim/ink/level.glsl"
