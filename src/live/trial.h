/* Private to live/: a playlist that has been read is on trial until it has played. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct live;

struct trial {
	uint64_t version; /* of the reading; 0 if none is on trial */
	bool replaces_copy; /* as in struct reading */
	int64_t since; /* when it was first seen playing, or 0 */
	int frames;
};

/* Just before a clean exit, for which any frame is proof enough. */
void trial_finish(struct live *live);
