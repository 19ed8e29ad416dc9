/* Files that Throng keeps for itself. These touch the disk, so not from the frame loop's thread. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#define SYSTEM_PLAYLIST "/etc/throng/playlist.cfg"
#define SERVICE_STATE_FOLDER "/var/lib/throng"

/*
 * Where the file `name` is kept: in $STATE_DIRECTORY, which systemd sets, or else in throng/ under
 * $XDG_STATE_HOME or ~/.local/state. An absolute name stays as it is. Touches nothing. False if
 * there is no such place.
 */
bool state_path(const char *name, char path[PATH_MAX]);

/* Makes those that lead to the file `path`. One that cannot be made shows when that is opened. */
void file_make_folders(char *path);

/*
 * Makes `path` hold exactly these bytes, and its folders exist. After a kill or a power cut it
 * holds either all the old bytes or all the new. Writes nothing if they are already there.
 * Sets errno and returns false on failure.
 */
bool file_save(const char *path, const void *bytes, size_t size);

/* Reads a whole regular file, for the caller to free. Sets errno and returns NULL on failure. */
char *file_load(const char *path, size_t *size);
