/* Turns a preset's obstacle shapes and mask image into one signed distance field, on the CPU. */
#pragma once

#include "param/assets.h"

/*
 * Returns width * height distances in px to the nearest obstacle's edge, negative inside, for a
 * world of the given size in px. The caller frees them. Returns NULL if memory runs out.
 */
float *obstacle_distances(
	const struct assets *assets, double world_width, double world_height, int width, int height);
