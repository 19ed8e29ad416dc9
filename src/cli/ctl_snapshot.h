/* The client's side of `throng ctl snapshot`: receives the pixels, and saves them as a PNG. */
#pragma once

#include "input/socket/client.h"

/* Refuses a path that would overwrite a file which the player reads. Returns an exit_status. */
int ctl_snapshot_check_path(struct client *client, const char *path);
/* Reads the pixels that follow the reply. `shape` is the reply's result, which gives their size. */
bool ctl_snapshot_save(struct client *client, const json_t *shape, const char *path);
