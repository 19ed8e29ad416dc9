/* Private to live/: keeps the learned bindings in the state folder. */
#pragma once

#include "control/router.h"

struct live;

/* The player's side of the file. Start with `pending` at 0. */
struct learned_store {
	struct live *live;
	struct router *router;
	int pending; /* changes that have not reached the disk yet */
	void (*adopted)(struct live *live); /* the router has just been given the file's bindings */
};

/* Reads the disk, so is for before the first frame. */
void controllers_recall(const struct learned_store *store);
/*
 * Applies the change to the file as it then is, on the file writer's thread, and has the router
 * play the result. Unless `ticket` is 0, answers that client once it is on the disk.
 */
void controllers_remember(
	struct learned_store *store, const struct learned_change *change, uint64_t ticket);
