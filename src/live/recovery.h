/* Private to live/: under systemd, reduces or skips a preset or a mode that hung the last run. */
#pragma once

#include "live/hang_watch.h"
#include "live/service.h"

struct live;

struct recovery {
	struct hangs hangs;
	struct hang_watch *watch; /* NULL unless the player is a service */
	bool preparing; /* shaders are being compiled, and no frames are expected */
	int pixels; /* of the largest screen */
	int frames; /* shown in that mode, up to the number that counts as its first */
};

/* Before the output exists: reads what earlier runs left. */
void recovery_load(struct live *live);
/* After that, and before the first GPU work. Logs why and returns false on failure. */
bool recovery_start(struct live *live);
void recovery_finish(struct live *live, bool failed);

/* Lengthy work on this preset begins. */
void recovery_note_work(struct live *live, const struct preset *preset);
/* Frames are expected from now on, unless the show is paused. Then nothing is to blame. */
void recovery_note_frames(struct live *live);

/* Appends a sentence to the status line for each measure that is in force. */
void recovery_describe(const struct live *live, char text[SERVICE_STATUS_MAX]);
