/*
 * A hidden temporary folder beside an output, holding numbered files that are still being written.
 * A fatal signal removes it before the program ends. A folder that SIGKILL or a power cut leaves
 * behind is removed when this machine next makes one in the same place. Use it from the main thread
 * only.
 */
#pragma once

#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* It is all zeros until it is created, and must not be moved while it exists. */
struct temp_dir {
	char path[PATH_MAX];
	int fd;
	int64_t count; /* every file's number is below this */
	struct temp_dir *next;
};

/* Creating, opening and moving set errno on failure. */
bool temp_dir_create(struct temp_dir *temp_dir, const char *folder);
/* The file takes the permissions of the one at `destination`, if there is one. */
FILE *temp_dir_open_file(struct temp_dir *temp_dir, int64_t number, const char *destination);
bool temp_dir_move_file(const struct temp_dir *temp_dir, int64_t number, const char *destination);

/* Removes the folder and any files still in it. This is safe on a struct of zeros. */
void temp_dir_destroy(struct temp_dir *temp_dir);

/* Delays the signals that end the program until `before` is given to fatal_signals_restore. */
void fatal_signals_block(sigset_t *before);
void fatal_signals_restore(const sigset_t *before);
