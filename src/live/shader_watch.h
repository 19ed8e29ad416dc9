/* For --shader-dir: watches the folder, and rebuilds the programs whose text has changed. */
#pragma once

#include "base/worker.h"
#include "gpu/gpu.h"
#include "live/toast.h"

/* Start from all zeros, with which nothing is watched. */
struct shader_watch {
	const char *folder;
	struct toast *toast;
	struct worker worker;
	bool changed; /* the shaders have new text, and no rebuild has been started for it */
};

/* `folder` must outlive the watch. Logs why and returns false on failure. */
bool shader_watch_start(
	struct shader_watch *watch, sd_event *loop, const char *folder, struct toast *toast);
void shader_watch_finish(struct shader_watch *watch);

/*
 * Call between frames. It has the compile thread rebuild what has changed, and reports the outcome
 * in the log and the toast. It never waits.
 */
void shader_watch_update(struct shader_watch *watch, struct gpu *gpu);
