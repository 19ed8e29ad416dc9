/*
 * Lists the files that one subcommand reads and writes, so that no output overwrites an input or
 * another output. Files are compared by inode, so links and other spellings of a path are caught.
 */
#pragma once

#include <sys/types.h>

#include "show/show.h"

struct guarded_file {
	const char *path, *role;
	const char *destination; /* the resolved path of a file that does not exist yet, or else NULL */
	dev_t device;
	ino_t inode;
};

struct overwrite_guard {
	struct arena *arena;
	struct guarded_file *items;
	size_t count;
};

/* Starts by guarding the shaders in `shader_dir`, unless that is NULL. */
void overwrite_guard_init(struct overwrite_guard *guard, const char *shader_dir);
void overwrite_guard_finish(struct overwrite_guard *guard);

/* `role` follows the file's name in a message, as in "which the show reads". It is not copied. */
void overwrite_guard_add_input(struct overwrite_guard *guard, const char *path, const char *role);
void overwrite_guard_add_show(struct overwrite_guard *guard, const struct show *show);

/* Whether `path`, which may be "-", is none of the guarded files. If not, prints a usage error. */
bool overwrite_guard_allows(const struct overwrite_guard *guard, const char *path);
/* Checks `path` as overwrite_guard_allows does, and then guards it against later outputs. */
bool overwrite_guard_add_output(struct overwrite_guard *guard, const char *path, const char *role);

/* Whether writing to `path` would change a file that is already there. */
bool path_holds_file(const char *path);
