#define LOG_MODULE "align"
#include "live/aligning.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/json.h"
#include "base/log.h"
#include "base/nearest.h"
#include "live/controllers.h"
#include "live/state.h"
#include "show/stored/alignment.h"

/* Then the show comes back, so that a forgotten grid is not what visitors see. */
#define IDLE_TIME (600 * NS_PER_SECOND)
#define SERVICE_FILE SERVICE_STATE_FOLDER "/" ALIGNMENT_FILE
#define SCREEN_PREFIX "screen."

struct aligning {
	bool active;
	bool warned; /* that leaving would lose changes */
	bool leaving; /* once saving is done */
	int64_t untouched; /* ns */
	struct aligner aligner;
	struct alignment shown, saving, saved;
	char notice[256];
};

static const char *const pattern_names[PATTERN_COUNT] = {"show", "grid", "grey"};

const struct aligner *aligning_now(const struct live *live) {
	return live->aligning && live->aligning->active ? &live->aligning->aligner : NULL;
}

static struct screen_config screen_at(const struct live *live, int index) {
	return display_screen(&live->show->display, index);
}

static bool is_unsaved(const struct live *live) {
	for (int i = 0; i < display_screen_count(&live->show->display); i++) {
		struct keystone saved = alignment_get(&live->aligning->saved, screen_at(live, i));
		if (!keystone_equal(&saved, &live->aligning->aligner.keystones[i])) {
			return true;
		}
	}
	return false;
}

const char *aligning_notice(const struct live *live) {
	const struct aligning *aligning = live->aligning;
	return aligning->warned         ? "Not saved: Enter saves, and Esc again discards"
		: aligning->aligner.blocked ? "The corner can go no further"
		: aligning->notice[0]       ? aligning->notice
		: is_unsaved(live)          ? "Not saved yet"
									: "";
}

/* The playlist's screens may have changed. */
static void reload(struct live *live) {
	struct aligning *aligning = live->aligning;
	struct aligner *aligner = &aligning->aligner;
	struct wall *wall = player_wall(live->player);
	int count = display_screen_count(&live->show->display);
	for (int i = 0; i < count; i++) {
		aligner->keystones[i] = alignment_get(&aligning->shown, screen_at(live, i));
		wall->keystones[i] = &aligner->keystones[i];
	}
	aligner->pattern.screen = aligner->pattern.screen < count ? aligner->pattern.screen : 0;
}

/* After anything has been done to the aligner. */
static void follow(struct live *live) {
	struct aligning *aligning = live->aligning;
	for (int i = 0; i < display_screen_count(&live->show->display); i++) {
		struct keystone before = alignment_get(&aligning->shown, screen_at(live, i));
		if (!keystone_equal(&before, &aligning->aligner.keystones[i])) {
			alignment_set(&aligning->shown, screen_at(live, i), &aligning->aligner.keystones[i]);
			aligning->notice[0] = '\0';
			aligning->warned = false;
		}
	}
	player_wall(live->player)->pattern =
		aligning->active ? aligning->aligner.pattern : (struct pattern){0};
}

static void set_active(struct live *live, bool active) {
	struct aligning *aligning = live->aligning;
	if (active && !aligning->active) {
		aligner_start(&aligning->aligner, wall_main_screen(player_wall(live->player)));
		aligning->notice[0] = '\0';
	}
	aligning->active = active;
	aligning->warned = aligning->leaving = false;
	controllers_divert(live, active);
	follow(live);
	if (!active && live->config->aligns) {
		live_end(live, LIVE_DONE);
	}
}

static json_t *describe(const struct live *live) {
	const struct aligner *aligner = aligning_now(live);
	if (!aligner) {
		return json_null();
	}
	const struct pattern *pattern = &aligner->pattern;
	const double *at = aligner->keystones[pattern->screen].corners[pattern->corner];
	return json_pack("{si ss sf sf ss ss sb so}", "screen", pattern->screen + 1, "corner",
		corner_names[pattern->corner], "x", at[0], "y", at[1], "step",
		align_words[ALIGN_FINE + aligner->step], "pattern", pattern_names[pattern->kind], "unsaved",
		is_unsaved(live), "notice", text_to_json(aligning_notice(live)));
}

static void reply(struct live *live, uint64_t ticket, const char *file) {
	if (ticket) {
		server_reply(live->server, ticket,
			json_pack("{so so}", "aligning", describe(live), "file", text_to_json(file)));
	}
}

static bool load(struct alignment *alignment, const char *path) {
	return alignment_load(alignment, path, file_writer_reporter);
}

static bool is_sound(const char *path) {
	return load(&(struct alignment){0}, path);
}

static void on_saved(const struct file_writer_job *job) {
	struct live *live = job->data;
	struct aligning *aligning = live->aligning;
	if (!job->saved) {
		aligning->leaving = false;
		aligning->aligner.help = true;
		snprintf(aligning->notice, sizeof(aligning->notice), "Not saved: %.200s", job->outcome);
		if (job->ticket) {
			server_refuse(live->server, job->ticket, REFUSED_NOW, job->outcome);
		}
		return;
	}
	log_info("saved the corners in %s", job->outcome);
	aligning->saved = aligning->saving;
	snprintf(aligning->notice, sizeof(aligning->notice), "%s", is_unsaved(live) ? "" : "Saved");
	if (!aligning->active) {
		/* Discarding cannot undo a save that was under way. */
		aligning->shown = aligning->saved;
		reload(live);
	} else if (aligning->leaving && !is_unsaved(live)) {
		set_active(live, false);
	}
	reply(live, job->ticket, job->outcome);
}

static void print(const void *alignment, FILE *file) {
	alignment_print(alignment, file);
}

static void save(struct live *live, uint64_t ticket) {
	struct file_writer_job job = {
		.is_sound = is_sound, .done = on_saved, .data = live, .ticket = ticket};
	snprintf(job.name, sizeof(job.name), "%s",
		live->config->aligns_service ? SERVICE_FILE : ALIGNMENT_FILE);
	live->aligning->saving = live->aligning->shown;
	file_writer_print(&job, print, &live->aligning->saving);
	file_writer_submit(live->file_writer, job);
}

/* Replies to the ticket, unless it is 0. */
static void perform(struct live *live, enum align_command command, uint64_t ticket) {
	struct aligning *aligning = live->aligning;
	bool warned = aligning->warned;
	aligning->warned &= command == ALIGN_NOTHING;
	aligning->untouched = 0;
	if (command == ALIGN_START) {
		set_active(live, true);
	} else if (command == ALIGN_SAVE || command == ALIGN_DONE) {
		aligning->leaving = command == ALIGN_DONE;
		save(live, ticket);
		return;
	} else if (command == ALIGN_LEAVE && is_unsaved(live) && !warned) {
		aligning->warned = aligning->aligner.help = true;
	} else if (command == ALIGN_LEAVE || command == ALIGN_CANCEL) {
		aligning->shown = aligning->saved;
		reload(live);
		set_active(live, false);
	} else {
		aligner_do(&aligning->aligner, &player_wall(live->player)->layout, command);
		follow(live);
	}
	reply(live, ticket, NULL);
}

void aligning_feel(struct live *live, const struct gesture *gesture) {
	const struct layout *layout = &player_wall(live->player)->layout;
	perform(live, aligner_feel(&live->aligning->aligner, layout, gesture), 0);
}

static void advance(struct live *live, int64_t elapsed) {
	struct aligning *aligning = live->aligning;
	if (!aligning->active) {
		return;
	}
	enum align_command repeated = aligner_advance(&aligning->aligner, elapsed);
	if (repeated != ALIGN_NOTHING) {
		perform(live, repeated, 0);
	}
	aligning->untouched += elapsed;
	if (aligning->untouched > IDLE_TIME && !live->config->aligns) {
		log_warning("nobody is aligning, so the show is back%s",
			is_unsaved(live) ? "; the corners stay, but are not saved: run `throng align`" : "");
		set_active(live, false);
	}
}

static void act(struct live *live, const struct target_ref *action) {
	if (action->index == ACTION_ALIGN) {
		perform(live, ALIGN_START, 0);
	}
}

static bool choose_screen(struct live *live, const char *number, char *problem) {
	int count = display_screen_count(&live->show->display);
	if (number[0] < '1' || number[0] > '0' + count || number[1]) {
		snprintf(problem, REQUEST_PROBLEM_MAX,
			"there is no such screen; count from 1 to %d, as in screen.1", count);
		return false;
	}
	live->aligning->aligner.pattern.screen = number[0] - '1';
	return true;
}

static bool find_command(const char *word, enum align_command *command, char *problem) {
	for (*command = 0; *command < ALIGN_NOTHING; ++*command) {
		if (strcmp(align_words[*command], word) == 0) {
			return true;
		}
	}
	const char *nearest = nearest_of(word, align_words);
	snprintf(problem, REQUEST_PROBLEM_MAX, "align has no such word; %s \"%s\"%s",
		nearest ? "did you mean" : "begin with", nearest ? nearest : "start",
		nearest ? "?" : ", and see `throng align --help`");
	return false;
}

static bool request(struct live *live, uint64_t ticket, const struct request *request) {
	if (request->kind != REQUEST_ALIGN) {
		return false;
	}
	char problem[REQUEST_PROBLEM_MAX];
	enum align_command command = ALIGN_NOTHING;
	bool known = strncmp(request->name, SCREEN_PREFIX, strlen(SCREEN_PREFIX)) == 0
		? choose_screen(live, request->name + strlen(SCREEN_PREFIX), problem)
		: find_command(request->name, &command, problem);
	if (!known) {
		server_refuse(live->server, ticket, REFUSED_MISTAKE, problem);
	} else if (!live->aligning->active && command != ALIGN_START) {
		server_refuse(live->server, ticket, REFUSED_NOW,
			"nothing is being aligned; begin with `throng ctl align start`");
	} else {
		perform(live, command, ticket);
	}
	return true;
}

static void status(struct live *live, json_t *object) {
	json_object_set_new(object, "aligning", describe(live));
}

/* A player run by hand shines on the same wall as the service, so the later alignment counts. */
static bool find_saved(char path[PATH_MAX]) {
	struct stat own, service;
	bool has_own = state_path(ALIGNMENT_FILE, path) && stat(path, &own) == 0;
	if (!getenv("STATE_DIRECTORY") && stat(SERVICE_FILE, &service) == 0 &&
		(!has_own || service.st_mtime >= own.st_mtime)) {
		return state_path(SERVICE_FILE, path);
	}
	return has_own;
}

static bool start(struct live *live) {
	struct aligning *aligning = live->aligning = calloc(1, sizeof(*aligning));
	if (!aligning) {
		return false;
	}
	char path[PATH_MAX];
	if (find_saved(path)) {
		log_info("using the corners in %s", path);
		if (!load(&aligning->saved, path)) {
			log_warning("%s is damaged; only its sound screens are used, and it is kept", path);
		}
	}
	aligning->shown = aligning->saved;
	reload(live);
	if (live->config->aligns) {
		set_active(live, true);
	}
	return true;
}

static void finish(struct live *live) {
	if (live->aligning && is_unsaved(live)) {
		log_warning("the corners were moved, but not saved");
	}
	free(live->aligning);
	live->aligning = NULL;
}

const struct part aligning_part = {
	.start = start,
	.finish = finish,
	.reload = reload,
	.advance = advance,
	.act = act,
	.request = request,
	.status = status,
};
