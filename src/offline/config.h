/* The settings that every offline job has: a film, a contact sheet or a benchmark. */
#pragma once

#include "display/config.h"
#include "offline/frame_rate.h"

#define OFFLINE_DEFAULT_SIZE ((struct screen_size){1920, 1080})

struct offline_config {
	struct screen_size size; /* zero lets the job choose */
	int screen; /* the one screen to show, counted from 1; 0 for the whole wall */
	uint64_t seed;
	double power; /* see gpu/quality.h; 0 for "auto" */
	struct frame_rate rate;
	int64_t start; /* ns that are simulated before the first frame is written or measured */
	const char *shader_dir; /* NULL for none; no output may overwrite a file in it */
};
