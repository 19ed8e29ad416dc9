/*
 * Measures how long a frame takes, from its first call until the GPU has finished it. A fence tells
 * that on every driver, whereas timer queries need Mesa 25 on a Pi and miss the time spent on the
 * CPU.
 */
#pragma once

#include <stdint.h>

#include "gpu/gpu.h"

struct stopwatch {
	GLsync fence; /* NULL unless a frame is being timed */
	int64_t start;
	int64_t last; /* ns that the last frame took */
};

/* Call this once a frame that began at `start` has been drawn. Flushes it to the GPU. */
void stopwatch_start(struct stopwatch *stopwatch, int64_t start);
/* Whether that frame is finished, after a wait of up to `timeout` ns. `last` is then its time. */
bool stopwatch_check(struct stopwatch *stopwatch, int64_t timeout);
/* When it is next worth checking, so that a few checks time a frame closely. */
int64_t stopwatch_next_check(const struct stopwatch *stopwatch, int64_t now);
/* The context must still be current. */
void stopwatch_cancel(struct stopwatch *stopwatch);
