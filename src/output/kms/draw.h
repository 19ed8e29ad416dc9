/* Has the listener draw one frame into the swapchain of each KMS screen. */
#pragma once

#include "output/backend.h"

/* The KMS output's `draw`. A screen that has no free buffer skips the frame. */
void draw_screens(struct output *output);
