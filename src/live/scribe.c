#define LOG_MODULE "save"
#include "live/scribe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/file.h"
#include "base/log.h"
#include "base/loop.h"

/* Few enough that their outcomes always fit in the socket. */
#define JOBS_MAX 32

struct scribe {
	int ends[2]; /* the loop's and the thread's */
	sd_event_source *source;
	pthread_t thread;
	bool running;
	int jobs;
};

static void write_out(struct scribe_job *job) {
	char path[PATH_MAX];
	if (job->allowed && !job->allowed(job->name, job->outcome, sizeof(job->outcome))) {
		job->refused = true;
	} else if (!state_path(job->name, path)) {
		snprintf(job->outcome, sizeof(job->outcome),
			"there is nowhere to save; set HOME or XDG_STATE_HOME");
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
	while (recv(scribe->ends[1], &job, sizeof(job), 0) == sizeof(job)) {
		write_out(&job);
		free(job.text);
		job.text = NULL;
		send(scribe->ends[1], &job, sizeof(job), MSG_NOSIGNAL);
	}
	return NULL;
}

static int on_outcome(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)source;
	(void)events;
	struct scribe *scribe = data;
	struct scribe_job job;
	if (recv(fd, &job, sizeof(job), MSG_DONTWAIT) == sizeof(job)) {
		scribe->jobs--;
		if (job.done) {
			job.done(&job);
		}
	}
	return 0;
}

struct scribe *scribe_create(sd_event *loop) {
	struct scribe *scribe = calloc(1, sizeof(*scribe));
	if (!scribe || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, scribe->ends) != 0) {
		log_errno("cannot prepare for saving");
		free(scribe);
		return NULL;
	}
	scribe->source = loop_add_reader(loop, scribe->ends[0], on_outcome, scribe);
	scribe->running = scribe->source && loop_start_thread(&scribe->thread, work, scribe);
	if (!scribe->running) {
		scribe_destroy(scribe);
		return NULL;
	}
	return scribe;
}

void scribe_destroy(struct scribe *scribe) {
	if (!scribe) {
		return;
	}
	sd_event_source_disable_unref(scribe->source);
	if (scribe->running) {
		shutdown(scribe->ends[0], SHUT_WR);
		pthread_join(scribe->thread, NULL);
	}
	close(scribe->ends[0]);
	close(scribe->ends[1]);
	free(scribe);
}

void scribe_submit(struct scribe *scribe, struct scribe_job job) {
	if (job.text && scribe->jobs < JOBS_MAX &&
		send(scribe->ends[0], &job, sizeof(job), MSG_DONTWAIT | MSG_NOSIGNAL) == sizeof(job)) {
		scribe->jobs++;
		return;
	}
	snprintf(job.outcome, sizeof(job.outcome), "cannot save %s, because %s", job.name,
		job.text ? "the disk is not keeping up" : "memory has run out");
	log_error("%s", job.outcome);
	free(job.text);
	job.text = NULL;
	if (job.done) {
		job.done(&job);
	}
}
