/* Carries out what `throng ctl` asks. */
#include <string.h>

#include "live/hud.h"
#include "live/state.h"

#define PROBLEM_MAX 1024

static void explain_absence(struct live *live, const struct target_ref *target, char *problem) {
	struct sequencer_view view = sequencer_view(player_sequencer(live->player));
	const struct preset *preset = view.current.entry->preset;
	if (target->system) {
		snprintf(problem, PROBLEM_MAX, "no %s preset is on screen; %s is %s", target->system->name,
			preset->name, preset->system->name);
	} else if (target->name[0]) {
		snprintf(problem, PROBLEM_MAX, "the playlist has nothing named %s", target->name);
	} else {
		snprintf(problem, PROBLEM_MAX, "there is no such entry; count from 1 to %zu, as in entry.1",
			view.show->entry_count);
	}
}

/* Sets the target to `text`, or with NULL fires it. Returns false with the reason in `problem`. */
static bool work(struct live *live, const char *name, const char *text, char *problem) {
	struct control *control = player_control(live->player);
	const struct preset *preset = player_preset(live->player);
	struct target_ref target;
	double value = 0;
	if (!target_resolve(name, text, preset->system, &target, &value, problem, PROBLEM_MAX)) {
		return false;
	}
	if (!text && target.param) {
		snprintf(problem, PROBLEM_MAX, "%s is not an action; use `throng ctl set`", name);
		return false;
	}
	if (!(text ? control_set(control, &target, value) : control_fire(control, &target))) {
		explain_absence(live, &target, problem);
		return false;
	}
	control_announce(control, &target, 0);
	return true;
}

/* Turns a toggle on or off. Returns false with the reason in `problem`. */
static bool turn(struct live *live, const char *name, bool on, char *problem) {
	struct control *control = player_control(live->player);
	struct target_ref action;
	double unused;
	if (!target_resolve(name, NULL, NULL, &action, &unused, problem, PROBLEM_MAX)) {
		return false;
	}
	if (action.kind == TARGET_ACTION && action.index == ACTION_OVERLAY) {
		return hud_is_shown(live) == on || control_fire(control, &action);
	}
	if (!control_switch(control, &action, on)) {
		snprintf(problem, PROBLEM_MAX,
			"%s takes neither on nor off; hold, freeze, blackout and overlay do", name);
		return false;
	}
	control_announce(control, &action, 0);
	return true;
}

static bool fire(struct live *live, const char *name, enum request_state state, char *problem) {
	return state == STATE_UNSAID ? work(live, name, NULL, problem)
								 : turn(live, name, state == STATE_ON, problem);
}

/* A preset that the show lacks is fetched by reading the playlist again, with it as `guest`. */
static void reload(struct live *live, uint64_t ticket, const char *guest) {
	for (int i = 0; i < RELOAD_TICKETS_MAX; i++) {
		if (live->reloads[i].ticket == 0) {
			live->reloads[i].ask = reloader_ask(live->reloader, guest);
			if (live->reloads[i].ask == 0) {
				break;
			}
			live->reloads[i].ticket = ticket;
			return;
		}
	}
	server_refuse(live->server, ticket, REFUSED_NOW, "the playlist is still being read");
}

void commands_answer_reloads(struct live *live, const struct reading *reading) {
	for (int i = 0; i < RELOAD_TICKETS_MAX; i++) {
		uint64_t ticket = live->reloads[i].ticket;
		if (ticket == 0 || live->reloads[i].ask != reading->answers) {
			continue;
		}
		live->reloads[i].ticket = 0;
		if (reading->failed) {
			server_refuse(live->server, ticket, REFUSED_MISTAKE, reading->report);
		} else {
			server_reply(live->server, ticket, NULL);
		}
	}
}

static void snapshot(struct live *live, uint64_t ticket) {
	if (live->pause == OUTPUT_PLAYING) {
		snapshots_ask(&live->snapshots, ticket);
		return;
	}
	char problem[64 + SERVICE_STATUS_MAX] = "there is no picture to take. ";
	live_describe(live, problem + strlen(problem));
	server_refuse(live->server, ticket, REFUSED_NOW, problem);
}

void commands_handle(void *data, uint64_t ticket, const struct request *request) {
	struct live *live = data;
	for (const struct part *const *part = parts; *part; part++) {
		if ((*part)->request && (*part)->request(live, ticket, request)) {
			return;
		}
	}
	struct sequencer *sequencer = player_sequencer(live->player);
	char problem[PROBLEM_MAX];
	bool done = true;
	json_t *result = NULL;
	switch (request->kind) {
	case REQUEST_STATUS:
		result = live_status(live);
		break;
	case REQUEST_GOTO:
		if (live->saved_since_reading || !sequencer_goto(sequencer, request->name)) {
			reload(live, ticket, request->name);
			return;
		}
		break;
	case REQUEST_HOLD:
	case REQUEST_RESUME:
		done = turn(
			live, "hold", request->kind == REQUEST_HOLD && request->state != STATE_OFF, problem);
		break;
	case REQUEST_SET:
		done = work(live, request->name, request->value, problem);
		break;
	case REQUEST_FIRE:
		done = fire(live, request->name, request->state, problem);
		break;
	case REQUEST_SNAPSHOT:
		snapshot(live, ticket);
		return;
	case REQUEST_RELOAD:
		reload(live, ticket, NULL);
		return;
	default:
		/* The other verbs are named after their actions. */
		done = fire(live, request_verbs[request->kind].word, request->state, problem);
	}
	if (done) {
		server_reply(live->server, ticket, result);
	} else {
		server_refuse(live->server, ticket, REFUSED_MISTAKE, problem);
	}
}
