/*
 * A watchdog thread that leaves a note in a file for the next run if this one hangs. It writes the
 * note once the loop has been silent for too long, and deletes it if the loop goes on. SIGABRT,
 * which systemd's watchdog and some drivers raise, writes the note too. A healthy show never writes
 * to the disk. Only one watch may exist at a time.
 */
#pragma once

#include <systemd/sd-event.h>

#include "player/hangs.h"

/* Reads the note that an earlier run left at `path`. False if there is none. */
bool hang_note_read(const char *path, struct hang *hang);

struct hang_watch;

/* Logs why and returns NULL on failure. */
struct hang_watch *hang_watch_create(sd_event *loop, const char *path);
/* Takes NULL. A note that has been written stays only if the player has `failed`. */
void hang_watch_destroy(struct hang_watch *watch, bool failed);

/*
 * Says that the loop is alive, and will say so again within `timeout` ns. `suspect` is what the
 * note would blame, or NULL for nothing. Neither blocks nor allocates.
 */
void hang_watch_report(struct hang_watch *watch, const struct hang *suspect, int64_t timeout);
