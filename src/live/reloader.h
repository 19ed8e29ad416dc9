/*
 * Reads the playlist, and reads it again whenever one of its files changes or someone asks. After
 * the first reading, all that touches the disk happens on a thread of its own.
 */
#pragma once

#include <jansson.h>
#include <systemd/sd-event.h>

#include "show/load.h"
#include "show/show.h"

struct reloader_config {
	struct show_request request; /* its reporter hears only the first reading */
	bool optional; /* if the file is not there at the start, the built-in show plays until it is */
	/* Keep a copy of the last playlist that played, and start with that, or the built-in show, if
	 * need be. */
	bool unattended;
};

#define READING_REPORT_MAX 4000
#define READING_GUEST_MAX 128

/* One reading. */
struct reading {
	struct show *show; /* the receiver's to destroy; NULL if there is nothing new to play */
	const char *stand_in; /* what `show` is, if it is not the playlist */
	uint64_t version; /* for reloader_confirm; 0 if the show is not one to keep a copy of */
	bool replaces_copy; /* there is a last good playlist, which this one would replace */
	bool failed;
	/* An array of the files that a failed reading named, or NULL. The receiver frees it. */
	json_t *files;
	char report[READING_REPORT_MAX]; /* a line for each error, or as many as fit */
	uint64_t answers; /* the reloader_ask that brought it about, or 0 */
	char guest[READING_GUEST_MAX]; /* that it was asked for with, or "" */
};

struct reloader_listener {
	void (*read)(void *data, const struct reading *reading);
	void *data;
};

struct reloader;

/* Fills in the first reading. The request's strings must last. Logs why if it returns NULL. */
struct reloader *reloader_create(const struct reloader_config *config, struct reading *first);
void reloader_destroy(struct reloader *reloader);

/* Starts watching. The listener is called from `loop`. Logs why and returns false if it cannot. */
bool reloader_start(struct reloader *reloader, sd_event *loop, struct reloader_listener listener);

/*
 * Brings about a reading, changed or not, with `guest` added to the show unless it is NULL. If
 * the playlist cannot be loaded, the guest joins the last one that could. Returns a number for the
 * reading, or 0 if too many are waiting.
 */
uint64_t reloader_ask(struct reloader *reloader, const char *guest);

/*
 * Says that the show of this version has played, so that it becomes the last good playlist, unless
 * a newer one has been read. False if too many messages are waiting.
 */
bool reloader_confirm(struct reloader *reloader, uint64_t version);
