/*
 * Loads the playlist, and loads it again whenever one of its files changes or a reload is
 * requested. After the first load, everything that touches the disk happens on a thread of its own.
 */
#pragma once

#include <jansson.h>
#include <systemd/sd-event.h>

#include "show/load.h"
#include "show/show.h"

struct reloader_config {
	struct show_request request; /* its reporter is used only for the first load */
	bool optional; /* if the file is not there at the start, the built-in show plays until it is */
	/*
	 * Keep a copy of the last playlist that played. If the first load fails, fall back on that
	 * copy, or else on the built-in show.
	 */
	bool unattended;
};

#define LOAD_ERRORS_MAX 4000
#define ON_DEMAND_NAME_MAX 128

/* The outcome of one load. The receiver owns `show` and `files`. */
struct load_result {
	struct show *show; /* NULL if there is nothing new to play */
	const char *fallback; /* what `show` is, in words, if it is not the playlist; or NULL */
	uint64_t version; /* for reloader_confirm; 0 if the show cannot be the last good playlist */
	bool replaces_last_good; /* there already is a last good playlist */
	bool failed;
	json_t *files; /* an array of the files that a failed load named, or NULL */
	char errors[LOAD_ERRORS_MAX]; /* a line for each error, or as many as fit */
	uint64_t reload_id; /* from the reloader_request that caused this load, or 0 */
	char on_demand[ON_DEMAND_NAME_MAX]; /* the preset that was named in that request, or "" */
};

struct reloader_listener {
	void (*loaded)(void *data, const struct load_result *result);
	void *data;
};

struct reloader;

/* Does the first load, into `first`. Keeps the config's strings. Logs why if it returns NULL. */
struct reloader *reloader_create(const struct reloader_config *config, struct load_result *first);
void reloader_destroy(struct reloader *reloader);

/* Starts watching. The listener is called from `loop`. Logs why and returns false on failure. */
bool reloader_start(struct reloader *reloader, sd_event *loop, struct reloader_listener listener);

/*
 * Requests a load, whether or not a file has changed. Unless `on_demand` is NULL, that preset is
 * added to the show, or, if the playlist fails to load, to the last show that loaded. Returns the
 * result's `reload_id`, or 0 if too many requests are waiting.
 */
uint64_t reloader_request(struct reloader *reloader, const char *on_demand);

/*
 * Reports that the show of this version has played, which makes it the last good playlist unless a
 * newer one has been loaded. Returns false if too many requests are waiting.
 */
bool reloader_confirm(struct reloader *reloader, uint64_t version);
