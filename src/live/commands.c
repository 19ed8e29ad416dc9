/* Carries out what `throng ctl` asks. */
#include <string.h>

#include "base/clock.h"
#include "base/nearest.h"
#include "base/utf8.h"
#include "live/state.h"
#include "show/target.h"

/* The exit statuses of `throng ctl`. */
enum {
	REFUSED_NOW = 1,
	REFUSED_MISTAKE = 2,
};

/* Jansson takes only UTF-8, which a path or a device's name need not be. */
static json_t *text(const char *bytes) {
	if (!bytes) {
		return json_null();
	}
	json_t *string = json_string(bytes);
	if (!string) {
		char copy[READING_REPORT_MAX];
		snprintf(copy, sizeof(copy), "%s", bytes);
		utf8_make_printable(copy);
		string = json_string(copy);
	}
	return string;
}

static json_t *describe_params(const struct system *system, const double *values) {
	json_t *params = json_object();
	for (int i = 0; i < system->param_count; i++) {
		const struct param *param = &system->params[i];
		json_t *value = NULL;
		if (param->kind == PARAM_NUMBER) {
			value = json_real(values[i]);
		} else if (param->kind == PARAM_INTEGER) {
			value = json_integer((json_int_t)values[i]);
		} else if (param->kind == PARAM_SWITCH) {
			value = json_boolean(values[i] != 0);
		} else if (param->kind == PARAM_CHOICE) {
			value = json_string(param->choices[(int)values[i]]);
		}
		if (value) {
			json_object_set_new(params, param->name, value);
		}
	}
	return params;
}

static void add_device(json_t *devices, const char *kind, const char *name) {
	json_array_append_new(devices, json_pack("{ss so}", "kind", kind, "name", text(name)));
}

static void add_midi(void *devices, const char *name) {
	add_device(devices, "midi", name);
}

static void add_evdev(void *devices, const char *name) {
	add_device(devices, "evdev", name);
}

static const char *state_name(const struct live *live, const struct sequencer_view *view) {
	static const char *const pauses[] = {
		[OUTPUT_WAITING] = "waiting",
		[OUTPUT_ASLEEP] = "closed",
		[OUTPUT_OTHER_CONSOLE] = "paused",
	};
	if (live->pause != OUTPUT_PLAYING) {
		return pauses[live->pause];
	}
	return view->fading ? "fading" : view->held ? "held" : "playing";
}

static json_t *describe_display(const struct output_info *info) {
	return json_pack("{so si si sf}", "name", text(info->name), "width", info->width, "height",
		info->height, "refresh", round(100 / ns_to_seconds(info->period)) / 100);
}

static json_t *status(struct live *live) {
	struct sequencer_view view = sequencer_view(player_sequencer(live->player));
	const struct preset *preset = view.current.entry->preset;
	const struct output_info *info = live->attached ? output_info(live->output) : NULL;
	char message[SERVICE_STATUS_MAX];
	live_describe(live, message);
	json_t *devices = json_array();
	midi_each_device(live->midi, add_midi, devices);
	evdev_each_device(live->evdev, add_evdev, devices);
	json_int_t agents = player_agents(live->player);
	json_t *params = describe_params(preset->system, control_shown(player_control(live->player)));
	if (agents) {
		json_object_set_new(params, "agents", json_integer(agents));
	}
	const struct {
		const char *key;
		json_t *value;
	} members[] = {
		{"preset", text(preset->name)},
		{"system", text(preset->system->name)},
		{"incoming", text(view.fading ? view.incoming.entry->preset->name : NULL)},
		{"state", text(state_name(live, &view))},
		{"message", text(message)},
		{"held", json_boolean(view.held)},
		{"frames", json_integer((json_int_t)live->frames.shown)},
		{"late_frames", json_integer((json_int_t)live->frames.late)},
		{"fps", json_real(round(100 * live->frames.rate) / 100)},
		{"uptime", json_real(ns_to_seconds((clock_now() - live->started) / NS_PER_MS * NS_PER_MS))},
		{"agents", json_integer(agents)},
		{"renderer", text(info ? info->gpu->renderer : NULL)},
		{"display", info ? describe_display(info) : json_null()},
		{"devices", devices},
		{"playlist", text(live->show->file_count ? live->show->files[0] : NULL)},
		{"playlist_error", text(live->playlist_error[0] ? live->playlist_error : NULL)},
		{"params", params},
	};
	json_t *object = json_object();
	for (size_t i = 0; i < sizeof(members) / sizeof(*members); i++) {
		json_object_set_new(object, members[i].key, members[i].value);
	}
	return object;
}

/* These two return false with the reason in `problem`. */

static bool go_to(struct live *live, const char *name, char *problem, size_t size) {
	const struct show *show = live->programme;
	struct nearest nearest = {.typed = name};
	for (size_t i = 0; i < show->preset_count; i++) {
		if (strcasecmp(show->presets[i]->name, name) == 0) {
			return sequencer_goto(player_sequencer(live->player), show->presets[i]->name);
		}
		nearest_offer(&nearest, show->presets[i]->name);
	}
	snprintf(problem, size, "the playlist does not play \"%.200s\"; %s%s%s", name,
		nearest.name ? "did you mean " : "add it to the playlist, or name one that is there",
		nearest.name ? nearest.name : "", nearest.name ? "?" : "");
	return false;
}

static bool set(struct live *live, const struct request *request, char *problem, size_t size) {
	const struct preset *preset =
		sequencer_view(player_sequencer(live->player)).current.entry->preset;
	struct target_param target;
	double value;
	if (!target_resolve(
			request->name, request->value, preset->system, &target, &value, problem, size)) {
		return false;
	}
	if (!control_set(player_control(live->player), target.system, target.index, value)) {
		snprintf(problem, size, "no %s preset is on screen; %s is %s", target.system->name,
			preset->name, preset->system->name);
		return false;
	}
	return true;
}

static void reload(struct live *live, uint64_t ticket) {
	for (int i = 0; i < RELOAD_TICKETS_MAX; i++) {
		if (live->reloads[i].ticket == 0) {
			live->reloads[i].ticket = ticket;
			live->reloads[i].ask = reloader_ask(live->reloader);
			return;
		}
	}
	server_refuse(live->server, ticket, REFUSED_NOW, "the playlist is still being read");
}

void commands_answer_reloads(struct live *live, const struct reading *reading) {
	for (int i = 0; i < RELOAD_TICKETS_MAX; i++) {
		uint64_t ticket = live->reloads[i].ticket;
		if (ticket == 0 || live->reloads[i].ask > reading->answers) {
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
	struct sequencer *sequencer = player_sequencer(live->player);
	char problem[1024];
	bool done = true;
	json_t *result = NULL;
	switch (request->kind) {
	case REQUEST_STATUS:
		result = status(live);
		break;
	case REQUEST_NEXT:
		sequencer_next(sequencer);
		break;
	case REQUEST_PREVIOUS:
		sequencer_previous(sequencer);
		break;
	case REQUEST_GOTO:
		done = go_to(live, request->name, problem, sizeof(problem));
		break;
	case REQUEST_HOLD:
	case REQUEST_RESUME:
		if (sequencer_view(sequencer).held != (request->kind == REQUEST_HOLD)) {
			sequencer_toggle_hold(sequencer);
		}
		break;
	case REQUEST_SET:
		done = set(live, request, problem, sizeof(problem));
		break;
	case REQUEST_RESET:
		control_reset(player_control(live->player));
		break;
	case REQUEST_SNAPSHOT:
		snapshot(live, ticket);
		return;
	case REQUEST_RELOAD:
		reload(live, ticket);
		return;
	case REQUEST_QUIT:
	case REQUEST_COUNT:
		sd_event_exit(live->loop, LIVE_DONE);
		break;
	}
	if (done) {
		server_reply(live->server, ticket, result);
	} else {
		server_refuse(live->server, ticket, REFUSED_MISTAKE, problem);
	}
}
