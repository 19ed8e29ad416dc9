/* The two benchmarks of `throng bench`. Each prints its results, or logs why and returns false. */
#pragma once

#include "gpu/gpu.h"
#include "offline/config.h"

/* Measures each entry of the show by itself. */
bool bench_presets(const struct offline_config *config, const struct show *show, struct gpu *gpu);
/* Measures one round of the playlist as a live player would play it, fades included. */
bool bench_playlist(const struct offline_config *config, const struct show *show, struct gpu *gpu);
