/* A first measure of a GPU's speed, for a governor that has nothing to remember. */
#pragma once

#include "player/loader.h"

/*
 * Times a few frames of `preset`, unless the loader's governor has no say in its size, or knows its
 * system already. It waits for the GPU, so it is for before the first picture.
 */
void calibrate(const struct loader *loader, const struct preset *preset);
