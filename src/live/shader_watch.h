/* For --shader-dir: watches the folder, and rebuilds the programs whose text has changed. */
#pragma once

#include <systemd/sd-event.h>

#include "gpu/gpu.h"
#include "live/toast.h"

struct shader_watch;

/* `folder` must outlive the watch. Logs why and returns NULL on failure. */
struct shader_watch *shader_watch_create(sd_event *loop, const char *folder, struct toast *toast);
/* Takes NULL. */
void shader_watch_destroy(struct shader_watch *watch);

/*
 * Call between frames, with NULL while there is no GPU. It has the compile thread rebuild what has
 * changed, and reports the outcome in the log and the toast. It never waits.
 */
void shader_watch_update(struct shader_watch *watch, struct gpu *gpu);
