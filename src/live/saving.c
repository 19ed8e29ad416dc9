/* Saves the live state as a preset. */
#define LOG_MODULE "save"
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/log.h"
#include "base/utf8.h"
#include "live/state.h"
#include "show/saved.h"

#define PREFIX SAVED_FOLDER "/"
#define SUFFIX ".cfg"
/* Of the name of the preset that an unnamed save comes from. */
#define STEM_MAX 40

static bool is_allowed(const char *file, char *problem, size_t size) {
	char name[sizeof(((struct scribe_job *)NULL)->name)];
	snprintf(name, sizeof(name), "%.*s", (int)(strlen(file) - strlen(PREFIX SUFFIX)),
		file + strlen(PREFIX));
	return saved_name_is_usable(name, problem, size);
}

static void on_done(const struct scribe_job *job) {
	struct live *live = job->data;
	if (job->saved) {
		log_info("saved %s", job->outcome);
		live_tell(live, "Saved %s", job->name + strlen(PREFIX));
	} else {
		live_tell(live, "Not saved: %s", job->outcome);
	}
	if (job->ticket && job->saved) {
		server_reply(
			live->server, job->ticket, json_pack("{so}", "file", text_to_json(job->outcome)));
	} else if (job->ticket) {
		server_refuse(
			live->server, job->ticket, job->refused ? REFUSED_MISTAKE : REFUSED_NOW, job->outcome);
	}
}

static void print(const void *preset, FILE *file) {
	saved_print(preset, file);
}

/* What is on screen now, with knobs, macros and modulators worked in, and drift stopped. */
static void save(struct live *live, const char *name, uint64_t ticket) {
	/* With room to be too long, and so to be refused. */
	char lower[LIMIT_NAME + 2];
	snprintf(lower, sizeof(lower), "%s", name);
	utf8_make_lower(lower);
	struct preset preset = *player_preset(live->player);
	preset.name = lower;
	memset(preset.drift, 0, sizeof(preset.drift));
	control_shown(player_control(live->player), preset.values);

	struct scribe_job job = {
		.allowed = is_allowed, .done = on_done, .data = live, .ticket = ticket};
	snprintf(job.name, sizeof(job.name), PREFIX "%s" SUFFIX, lower);
	scribe_print(&job, print, &preset);
	scribe_submit(live->scribe, job);
}

static void act(struct live *live, const struct target_ref *action) {
	if (action->index != ACTION_SAVE) {
		return;
	}
	const struct preset *preset = player_preset(live->player);
	char name[LIMIT_NAME + 1];
	int length = snprintf(name, sizeof(name), "%.*s", STEM_MAX, preset->name);
	time_t now = time(NULL);
	struct tm local;
	if (localtime_r(&now, &local)) {
		strftime(name + length, sizeof(name) - (size_t)length, "-%Y%m%d-%H%M%S", &local);
	}
	save(live, name, 0);
}

static bool request(struct live *live, uint64_t ticket, const struct request *request) {
	if (request->kind == REQUEST_SAVE) {
		save(live, request->name, ticket);
	}
	return request->kind == REQUEST_SAVE;
}

const struct part saving_part = {.act = act, .request = request};
