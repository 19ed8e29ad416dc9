/* Keeps the learned bindings in a file in the state folder, which several players may share. */
#pragma once

#include "control/bindings/router.h"
#include "live/storage/file_writer.h"
#include "live/toast.h"

/* Fill in all but the last member, which starts at 0. */
struct learned_store {
	struct router *router;
	struct file_writer *file_writer;
	struct toast *toast;
	bool *replaced; /* is set whenever, after a save, the router is given the file's bindings */
	int pending; /* changes that have not reached the disk yet */
};

/* Gives the router the file's bindings. It reads the disk, so call it before the first frame. */
void learned_store_load(const struct learned_store *store);
/*
 * Applies the change to the file as it then is, on the file writer's thread. Afterwards it gives
 * the router the result, which includes what other players have learned, and replies.
 */
void learned_store_save(
	struct learned_store *store, const struct learned_change *change, struct reply_to reply_to);
