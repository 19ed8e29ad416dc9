#define LOG_MODULE "save"
#include "live/scribe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/errand.h"
#include "base/file.h"
#include "base/log.h"

/* Few enough that their outcomes always fit in the socket. */
#define JOBS_MAX 32
#define DAMAGED_MAX 1000

struct scribe {
	struct errand errand;
	int jobs;
};

static void log_line(void *data, bool is_error, const char *line) {
	(void)data;
	log_write(is_error ? LOG_LEVEL_ERROR : LOG_LEVEL_WARNING, LOG_MODULE, 0, "%s", line);
}

const struct show_reporter scribe_reporter = {.report = log_line};

/* A damaged file may still be worth something to its owner. */
static bool set_aside(const char *path) {
	char aside[PATH_MAX + 32];
	for (int number = 1; number <= DAMAGED_MAX; number++) {
		snprintf(aside, sizeof(aside), "%s.damaged-%d", path, number);
		if (access(aside, F_OK) == 0) {
			continue;
		}
		if (rename(path, aside) != 0) {
			break;
		}
		log_warning("%s was damaged, and is kept as %s", path, aside);
		return true;
	}
	return false;
}

void scribe_print(
	struct scribe_job *job, void (*print)(const void *subject, FILE *file), const void *subject) {
	FILE *file = open_memstream(&job->text, &job->size);
	if (file) {
		print(subject, file);
		if (fclose(file) != 0) {
			free(job->text);
			job->text = NULL;
		}
	}
}

static void write_out(struct scribe_job *job) {
	char path[PATH_MAX];
	if (job->allowed && !job->allowed(job->name, job->outcome, sizeof(job->outcome))) {
		job->refused = true;
	} else if (job->write) {
		job->saved = job->write(job);
	} else if (!state_path(job->name, path)) {
		snprintf(job->outcome, sizeof(job->outcome),
			"there is nowhere to save; set HOME or XDG_STATE_HOME");
	} else if (job->is_sound && !job->is_sound(path) && !set_aside(path)) {
		snprintf(job->outcome, sizeof(job->outcome),
			"%.800s is damaged and cannot be set aside; mend or remove it", path);
	} else if (!file_save(path, job->text, job->size)) {
		snprintf(job->outcome, sizeof(job->outcome), "cannot write %.900s: %m", path);
	} else {
		job->saved = true;
		snprintf(job->outcome, sizeof(job->outcome), "%.1000s", path);
	}
	if (!job->saved && !job->refused) {
		log_error("%s", job->outcome);
	}
}

static void *work(void *data) {
	const struct scribe *scribe = data;
	struct scribe_job job;
	while (errand_await(&scribe->errand, &job, sizeof(job), -1)) {
		write_out(&job);
		free(job.text);
		job.text = NULL;
		if (!errand_reply(&scribe->errand, &job, sizeof(job))) {
			free(job.subject);
		}
	}
	return NULL;
}

static int on_outcome(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)source;
	(void)fd;
	(void)events;
	struct scribe *scribe = data;
	struct scribe_job job;
	if (errand_collect(&scribe->errand, &job, sizeof(job))) {
		scribe->jobs--;
		if (job.done) {
			job.done(&job);
		}
		free(job.subject);
	}
	return 0;
}

struct scribe *scribe_create(sd_event *loop) {
	struct scribe *scribe = calloc(1, sizeof(*scribe));
	if (!scribe) {
		log_errno("cannot prepare for saving");
	} else if (!errand_start(&scribe->errand, loop, work, on_outcome, scribe)) {
		scribe_destroy(scribe);
		return NULL;
	}
	return scribe;
}

void scribe_destroy(struct scribe *scribe) {
	if (scribe) {
		errand_stop(&scribe->errand);
		struct scribe_job job;
		while (errand_collect(&scribe->errand, &job, sizeof(job))) {
			free(job.subject);
		}
		errand_finish(&scribe->errand);
		free(scribe);
	}
}

void scribe_submit(struct scribe *scribe, struct scribe_job job) {
	bool complete = job.text || job.subject;
	if (complete && scribe->jobs < JOBS_MAX && errand_send(&scribe->errand, &job, sizeof(job))) {
		scribe->jobs++;
		return;
	}
	snprintf(job.outcome, sizeof(job.outcome), "cannot save %s, because %s", job.name,
		complete ? "the disk is not keeping up" : "memory has run out");
	log_error("%s", job.outcome);
	free(job.text);
	job.text = NULL;
	if (job.done) {
		job.done(&job);
	}
	free(job.subject);
}
