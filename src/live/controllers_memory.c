#define LOG_MODULE "learn"
#include "live/controllers_memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/log.h"
#include "live/state.h"

#define DAMAGED_MAX 1000

static void log_line(void *data, bool is_error, const char *line) {
	(void)data;
	log_write(is_error ? LOG_LEVEL_ERROR : LOG_LEVEL_WARNING, LOG_MODULE, 0, "%s", line);
}

void controllers_recall(struct live *live, struct router *router) {
	char path[PATH_MAX];
	if (state_path(LEARNED_FILE, path) &&
		!router_recall(router, path, (struct show_reporter){.report = log_line})) {
		log_warning("%s is damaged; only its sound lines are used, and it is kept", path);
		live_tell(live, "Some learned controls are lost: " LEARNED_FILE " is damaged");
	}
}

static bool is_sound(const char *path) {
	struct learned *learned = malloc(sizeof(*learned));
	bool sound = learned && learned_load(learned, path, (struct show_reporter){.report = log_line});
	free(learned);
	return sound;
}

/* On the scribe's thread. What could not be read may still be worth something to its owner. */
static bool set_damage_aside(const char *name, char *problem, size_t size) {
	char path[PATH_MAX], aside[PATH_MAX + 32];
	if (!state_path(name, path) || is_sound(path)) {
		return true;
	}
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
	snprintf(problem, size, "%.800s is damaged and cannot be set aside; mend or remove it", path);
	log_error("%s", problem);
	return false;
}

static void on_done(const struct scribe_job *job) {
	struct live *live = job->data;
	if (!job->saved) {
		live_tell(live, "Not remembered: %s", job->outcome);
	}
	if (job->ticket && job->saved) {
		server_reply(live->server, job->ticket, NULL);
	} else if (job->ticket) {
		server_refuse(live->server, job->ticket, REFUSED_NOW, job->outcome);
	}
}

void controllers_remember(struct live *live, const struct router *router, uint64_t ticket) {
	struct scribe_job job = {.name = LEARNED_FILE,
		.allowed = set_damage_aside,
		.done = on_done,
		.data = live,
		.ticket = ticket};
	FILE *file = open_memstream(&job.text, &job.size);
	if (file) {
		learned_print(router_learned(router), file);
		if (fclose(file) != 0) {
			free(job.text);
			job.text = NULL;
		}
	}
	scribe_submit(live->scribe, job);
}
