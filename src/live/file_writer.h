/* Writes files in the state folder, in order, on a thread of its own. */
#pragma once

#include <stdbool.h>
#include <systemd/sd-event.h>

#include "config/reporter.h"
#include "show/show.h"

#define FILE_WRITER_NOWHERE "there is nowhere to save; set HOME or XDG_STATE_HOME"

struct file_writer_job {
	char name[128]; /* as state_path takes it */
	char *text; /* from malloc; the file writer frees it */
	size_t size;
	/* Unless it is NULL, an old file that fails this is kept under another name. */
	bool (*is_sound)(const char *path);
	/*
	 * Runs on the file writer's thread, in place of `is_sound` and the write of `text`,
	 * unless it is NULL. It fills `outcome`, may set `refused`, and returns whether it saved.
	 */
	bool (*write)(struct file_writer_job *job);
	void *subject; /* for `write` and `done`; from malloc, and the file writer frees it after `done`
					*/
	/* Called from the loop, unless it is NULL or the file writer is destroyed first. */
	void (*done)(const struct file_writer_job *job);
	void *data;
	uint64_t ticket;

	/* For `done`. A failure has been logged. */
	bool saved;
	bool refused; /* by `write` */
	char outcome[1024]; /* the file's path, or what went wrong */
};

struct file_writer;

/* Logs why and returns NULL on failure. */
struct file_writer *file_writer_create(sd_event *loop);
/* Finishes the jobs that it has. Takes NULL. */
void file_writer_destroy(struct file_writer *file_writer);

/* Logs what is wrong with a file that the file writer once wrote. */
extern const struct reporter file_writer_reporter;

/* Gives the job the text that `print` writes, or none if memory runs out. */
void file_writer_print(struct file_writer_job *job, void (*print)(const void *subject, FILE *file),
	const void *subject);
/*
 * For a job's `write`: saves the text, after giving the old file another name if it is `damaged`.
 * Fills `outcome`, and returns whether it saved.
 */
bool file_writer_replace(
	struct file_writer_job *job, const char *path, bool damaged, const char *text, size_t size);
/* Never blocks. With too many jobs waiting, or neither text nor subject, it fails at once. */
void file_writer_submit(struct file_writer *file_writer, struct file_writer_job job);
