/*
 * A hidden folder of numbered files that are still being written, beside the place where they will
 * go. A signal that ends the program removes it first. One that is left by SIGKILL or a power cut
 * is removed when this machine next makes one in the same place. For the main thread only.
 */
#pragma once

#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* All zeroes until it is created. It must not be moved while it exists. */
struct drafts {
	char path[PATH_MAX];
	int fd;
	int64_t count; /* every file's number is below this */
	struct drafts *next;
};

/* These three set errno on failure. */
bool drafts_create(struct drafts *drafts, const char *folder);
/* The file takes the permissions of the one at `destination`, if there is one. */
FILE *drafts_open(struct drafts *drafts, int64_t number, const char *destination);
bool drafts_move(const struct drafts *drafts, int64_t number, const char *destination);

/* Removes the folder, with any files still in it. Safe on all zeroes. */
void drafts_destroy(struct drafts *drafts);

/* Delays the signals that end the program until `before` is given to drafts_release_signals. */
void drafts_hold_signals(sigset_t *before);
void drafts_release_signals(const sigset_t *before);
