/* Does before the first picture what would otherwise stall a frame in mid-show. */
#pragma once

#include "player/loader.h"

/*
 * Plays a moment of each preset in `show` at a tiny size, since drivers finish compiling a shader
 * only when it first runs. Then calibrates, and allocates the largest buffers.
 */
void precompile(struct loader *loader, const struct show *show, const struct deck *playing);
