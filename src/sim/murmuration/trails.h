/* The buffers in which a murmuration keeps its trails, on either path. */
#pragma once

#include "sim/murmuration/state.h"

void murmuration_trails_init(struct murmuration *murmuration, int width, int height);
void murmuration_trails_carry_over(struct murmuration *to, const struct murmuration *from);

/* Prepares `program`, which includes trails.glsl, to run once in this frame. */
void murmuration_trails_bind(const struct murmuration *murmuration, GLuint program);
/* Records whether this frame has kept the trails up to date. */
void murmuration_trails_drawn(struct murmuration *murmuration);
