/* A preset's shapes and mask as one distance field. No GL. */
#pragma once

#include "param/assets.h"

/*
 * width * height distances in px to the nearest obstacle's edge, negative inside, for a world of
 * the given size in px. To be freed. NULL if memory runs out.
 */
float *obstacle_distances(
	const struct assets *assets, double world_width, double world_height, int width, int height);
