#define LOG_MODULE "learn"
#include "live/controllers_memory.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/log.h"
#include "live/state.h"

void controllers_recall(struct live *live, struct router *router) {
	char path[PATH_MAX];
	if (state_path(LEARNED_FILE, path) && !router_recall(router, path, scribe_reporter)) {
		log_warning("%s is damaged; only its sound lines are used, and it is kept", path);
		live_tell(live, "Some learned controls are lost: " LEARNED_FILE " is damaged");
	}
}

static bool is_sound(const char *path) {
	struct learned *learned = malloc(sizeof(*learned));
	bool sound = learned && learned_load(learned, path, scribe_reporter);
	free(learned);
	return sound;
}

static void print(const void *learned, FILE *file) {
	learned_print(learned, file);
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
		.is_sound = is_sound,
		.done = on_done,
		.data = live,
		.ticket = ticket};
	scribe_print(&job, print, router_learned(router));
	scribe_submit(live->scribe, job);
}
