/*
 * The files that one command reads and writes, so that no output replaces an input or another
 * output. Files are compared by identity, whatever links or spellings lead to them.
 */
#pragma once

#include <sys/types.h>

#include "cli/cli.h"

struct claim {
	const char *path, *role;
	const char *destination; /* NULL if the file exists, and these two identify it: */
	dev_t device;
	ino_t inode;
};

struct claims {
	enum command command;
	struct arena *arena;
	struct claim *items;
	size_t count;
};

/* Starts with the inputs that the options name: the sound track and the shaders. */
void claims_init(struct claims *claims, const struct options *options);
void claims_finish(struct claims *claims);

/* `role` follows the name in a message, as "which the show reads" does. It is not copied. */
void claims_add_input(struct claims *claims, const char *path, const char *role);
void claims_add_show(struct claims *claims, const struct show *show);

/* Whether `path`, which may be "-", is none of the claimed files. If not, prints a usage error. */
bool claims_allow(const struct claims *claims, const char *path);
/* The same, and no later output may then be this file. */
bool claims_add_output(struct claims *claims, const char *path, const char *role);

/* Whether writing to `path` would change a file that is already there. */
bool path_holds_file(const char *path);
