/* Writes files in the state folder, in order, on a thread of its own. */
#pragma once

#include <stdbool.h>
#include <systemd/sd-event.h>

#include "show/show.h"

struct scribe_job {
	char name[128]; /* as state_path takes it */
	char *text; /* from malloc; the scribe frees it */
	size_t size;
	/* Runs on the scribe's thread first, unless it is NULL. Returning false stops the job. */
	bool (*allowed)(const char *name, char *problem, size_t size);
	/* Next, unless it is NULL. An old file that fails this is kept under another name. */
	bool (*is_sound)(const char *path);
	/*
	 * Runs on the scribe's thread after `allowed`, in place of `is_sound` and the write of `text`,
	 * unless it is NULL. It fills `outcome`, may set `refused`, and returns whether it saved.
	 */
	bool (*write)(struct scribe_job *job);
	void *subject; /* for `write` and `done`; from malloc, and the scribe frees it after `done` */
	/* Called from the loop, unless it is NULL or the scribe is destroyed first. */
	void (*done)(const struct scribe_job *job);
	void *data;
	uint64_t ticket;

	/* For `done`. A failure has been logged. */
	bool saved;
	bool refused; /* by `allowed` or `write` */
	char outcome[1024]; /* the file's path, or what went wrong */
};

struct scribe;

/* Logs why and returns NULL on failure. */
struct scribe *scribe_create(sd_event *loop);
/* Finishes the jobs that it has. Takes NULL. */
void scribe_destroy(struct scribe *scribe);

/* Logs what is wrong with a file that the scribe once wrote. */
extern const struct show_reporter scribe_reporter;

/* Gives the job the text that `print` writes, or none if memory runs out. */
void scribe_print(
	struct scribe_job *job, void (*print)(const void *subject, FILE *file), const void *subject);
/* Never blocks. With too many jobs waiting, or with neither text nor subject, this one fails at
 * once. */
void scribe_submit(struct scribe *scribe, struct scribe_job job);
