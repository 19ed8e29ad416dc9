/* Callbacks that receive the errors, warnings and file names found while reading a file. */
#pragma once

#include <stdbool.h>

struct reporter {
	/* May be NULL. Receives one line: `file:line: what is wrong; what to write instead`. */
	void (*report)(void *data, bool is_error, const char *line);
	void *data;
	/*
	 * May be NULL. Receives each file that was read or looked for, even if the load fails. A file
	 * that is reached through a link comes twice: by the path that named it, and by its real path.
	 */
	void (*file)(void *data, const char *path);
};
