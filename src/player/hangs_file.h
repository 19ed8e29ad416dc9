/* The record of hangs in the state folder, as JSON. These touch the disk. */
#pragma once

#include "player/hangs.h"

#define HANGS_FILE "hangs.json"

/* Takes what it can of the file, which need not be there. The measures are left to hangs_update. */
void hangs_load(struct hangs *hangs, const char *path);
/* Sets errno and returns false on failure. */
bool hangs_save(const struct hangs *hangs, const char *path);
