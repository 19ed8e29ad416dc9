/* `throng bench --loop`: every frame of one round of a playlist, as a live player would make it. */
#pragma once

#include "cli/cli.h"
#include "gpu/gpu.h"

/* Prints a line for each preset and each fade. Logs why and returns false on failure. */
bool bench_loop(const struct options *options, const struct show *show, struct gpu *gpu);
