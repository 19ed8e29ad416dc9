/* Takes a first measure of a GPU's speed, for a governor that has no stored measurements. */
#pragma once

#include "player/load/sizing.h"

/*
 * Times a few frames of `preset` on each path that it might take, unless the governor has no say in
 * it, or knows its system already. It waits for the GPU, so it is for before the first picture.
 */
void calibrate(const struct sizing *sizing, const struct preset *preset);
