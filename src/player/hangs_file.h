/* Loads and saves the record of hangs, as JSON in the state folder. Both wait for the disk. */
#pragma once

#include "player/hangs.h"

#define HANGS_FILE "hangs.json"

/* Reads what it can of the file, which need not exist. Call hangs_update afterwards. */
void hangs_load(struct hangs *hangs, const char *path);
/* Sets errno and returns false on failure. */
bool hangs_save(const struct hangs *hangs, const char *path);
