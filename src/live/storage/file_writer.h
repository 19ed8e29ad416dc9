/* Writes files in the state folder, in order, on a thread of its own. */
#pragma once

#include <stdio.h>

#include "base/worker.h"
#include "config/reporter.h"
#include "input/socket/request.h"

#define FILE_WRITER_NOWHERE "there is nowhere to save; set HOME or XDG_STATE_HOME"

struct file_writer_job {
	char name[128]; /* of the file, as state_path takes it */
	char *text; /* from malloc; the file writer frees it */
	size_t size;
	/* If this is given, an old file that fails it is kept under another name. */
	bool (*is_valid)(const char *path);
	/*
	 * If this is given, it runs on the file writer's thread in place of `is_valid` and the writing
	 * of `text`. It fills `outcome`, may set `refused`, and returns whether it saved.
	 */
	bool (*write)(struct file_writer_job *job);
	/* Data for `write` and `done`, from malloc. The file writer frees it after `done`. */
	void *payload;
	/* If this is given, it is called from the loop, unless the file writer is finished first. */
	void (*done)(const struct file_writer_job *job);
	void *data;
	struct reply_to reply_to; /* the client that `done` is to answer, if any */

	/* The results, for `done`. A failure has been logged, unless it is a refusal. */
	bool saved;
	bool refused; /* `write` found the request itself wrong */
	char outcome[1024]; /* the file's path, or what went wrong */
};

/* Start from all zeros. */
struct file_writer {
	struct worker worker;
	int jobs; /* that have been submitted, and whose outcome has not come back */
};

/* Logs why and returns false on failure. Call file_writer_finish either way. */
bool file_writer_init(struct file_writer *file_writer, sd_event *loop);
/* Waits for the jobs that have been submitted. */
void file_writer_finish(struct file_writer *file_writer);

/* A reporter for reading state files back, which logs what is wrong with them. */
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
/* Never blocks. With too many jobs waiting, or neither text nor payload, it fails at once. */
void file_writer_submit(struct file_writer *file_writer, struct file_writer_job job);
