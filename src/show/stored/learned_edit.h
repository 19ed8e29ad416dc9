/* Applies one change to the text of the learned bindings' file, and leaves the rest as written. */
#pragma once

#include "config/reporter.h"
#include "show/stored/learned.h"

struct learned_edit {
	char *text; /* the file's new text, from malloc; NULL if it needs no change */
	size_t size;
	bool damaged; /* the file has mistakes, which the new text leaves out */
	char problem[1024];
};

/*
 * Reads the file, which need not be there, and writes nothing. `learned` has the bindings that are
 * playing, and gets those of the new text. The playing ones count only if the file's syntax is
 * broken, so that a lost bracket does not lose them. Returns false, with `problem` set, if the
 * change cannot be made. Thread-safe; touches the disk.
 */
bool learned_edit(struct learned_edit *edit, struct learned *learned, const char *path,
	const struct learned_change *change, struct reporter reporter);
