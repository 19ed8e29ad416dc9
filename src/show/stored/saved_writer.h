/* Writes a saved preset, and loses nothing that was saved before. It touches the disk. */
#pragma once

#include <limits.h>

#include "base/arena.h"
#include "show/show.h"

struct saved_paths {
	char file[PATH_MAX];
	char earlier[PATH_MAX]; /* where the file that it replaced is kept; "" if there was none */
};

/*
 * Saves `preset` in `folder` under its name, with a copy of its image. With `unique`, a number is
 * added to a name that is taken. Sets errno and returns false on failure, and the preset that had
 * the name is then as it was.
 */
bool saved_write(struct arena *arena, const char *folder, struct preset preset, bool unique,
	struct saved_paths *paths);
