/* What `ctl status` reports, and the line that systemd and a window's title show. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/maths.h"
#include "live/aligning.h"
#include "live/state.h"
#include "show/target.h"

#define NONE_RUNS "no preset of the playlist runs on this GPU; see `journalctl -u throng`"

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

/* The macros and masters, under their names as targets. */
static void add_faders(json_t *params, const struct control *control) {
	for (int i = 0; i < MACRO_COUNT + MASTER_COUNT; i++) {
		struct target_ref target = target_of_fader(i);
		char name[TARGET_NAME_MAX];
		double value;
		if (control_read(control, &target, &value)) {
			json_object_set_new(params, target_name(&target, name), json_real(value));
		}
	}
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
	return json_pack("{so si si sf}", "name", text_to_json(info->name), "width", info->width,
		"height", info->height, "refresh", refresh_rate(info->period));
}

static json_t *describe_sync(struct sync_view sync, const struct sequencer_view *view) {
	if (!sync.active) {
		return json_null();
	}
	char seed[17];
	snprintf(seed, sizeof(seed), "%016jx",
		(uintmax_t)(view->fading && !view->manual ? view->incoming : view->current).seed);
	return json_pack("{sb sI so ss}", "in_step", sync.in_step, "place", (json_int_t)sync.place,
		"next_change",
		sync.remaining == INT64_MAX ? json_null()
									: json_real(round_to(ns_to_seconds(sync.remaining), 3)),
		"seed", seed);
}

void status_append(char text[SERVICE_STATUS_MAX], const char *format, ...) {
	size_t used = strlen(text);
	snprintf(text + used, SERVICE_STATUS_MAX - used, ". ");
	used = strlen(text);
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(text + used, SERVICE_STATUS_MAX - used, format, arguments);
	va_end(arguments);
}

void live_describe(struct live *live, char text[SERVICE_STATUS_MAX]) {
	struct sequencer_view view = sequencer_view(player_sequencer(live->player));
	const char *preset = view.current.entry->preset->name;
	const size_t size = SERVICE_STATUS_MAX;
	if (live->pause == OUTPUT_OTHER_CONSOLE) {
		snprintf(text, size, "Paused while another console has the screen");
	} else if (live->pause == OUTPUT_ASLEEP) {
		snprintf(text, size, "Closed; %s", live->timetable.reopening);
	} else if (live->pause == OUTPUT_WAITING) {
		snprintf(text, size, "Waiting: %s", live->pause_cause);
	} else if (darkness_cause(live) > DARK_CONSOLE) {
		char cause[DARKNESS_TEXT_MAX];
		snprintf(text, size, "Dark: %s", darkness_describe(live, cause));
	} else if (aligning_now(live)) {
		snprintf(text, size, "Aligning");
	} else if (view.fading) {
		snprintf(text, size, "Fading from %s to %s", preset, view.incoming.entry->preset->name);
	} else {
		snprintf(text, size, "%s %s", view.held ? "Holding" : "Playing", preset);
	}
	if (player_is_limiting(live->player)) {
		status_append(text, "The flash limiter is acting");
	}
	const char *dark = screens_problem(live);
	if (dark) {
		status_append(text, "A screen is dark: %s", dark);
	}
	char reduction[128];
	if (governing_describe(live, reduction, sizeof(reduction))) {
		status_append(text, "Preset %s is %s", preset, reduction);
	}
	recovery_describe(live, text);
	if (live->substitute) {
		status_append(text, "Using the built-in presets, because " NONE_RUNS);
	}
	if (live->playlist_error[0]) {
		status_append(text, "Using %s, because: %.*s",
			live->stand_in ? live->stand_in : "the playlist as it was before its last edit",
			(int)strcspn(live->playlist_error, "\n"), live->playlist_error);
	}
}

/* Those of the show that plays, and of a playlist that could not take its place. */
static json_t *describe_files(const struct live *live) {
	json_t *files = texts_to_json(live->show->files, live->show->file_count);
	size_t i, j;
	json_t *file, *known;
	json_array_foreach(live->refused_files, i, file) {
		/* The path as it was typed comes too. */
		bool skip = json_string_value(file)[0] != '/';
		json_array_foreach(files, j, known) {
			skip |= json_equal(file, known);
		}
		if (!skip) {
			json_array_append(files, file);
		}
	}
	return files;
}

static const char *playlist_error(const struct live *live) {
	if (live->playlist_error[0]) {
		return live->playlist_error;
	}
	return live->substitute ? NONE_RUNS : NULL;
}

json_t *live_status(struct live *live) {
	struct sequencer_view view = sequencer_view(player_sequencer(live->player));
	const struct preset *preset = view.current.entry->preset;
	const struct output_info *info = live->attached ? output_info(live->output) : NULL;
	char message[SERVICE_STATUS_MAX];
	live_describe(live, message);
	const struct control *control = player_control(live->player);
	double values[PARAM_MAX];
	control_shown(control, values);
	json_int_t agents = player_load(live->player).agents;
	json_t *params = describe_params(preset->system, values);
	if (agents) {
		json_object_set_new(params, "agents", json_integer(agents));
	}
	add_faders(params, control);
	const struct {
		const char *key;
		json_t *value;
	} members[] = {
		{"preset", text_to_json(preset->name)},
		{"system", text_to_json(preset->system->name)},
		{"incoming", text_to_json(view.fading ? view.incoming.entry->preset->name : NULL)},
		{"state", text_to_json(state_name(live, &view))},
		{"message", text_to_json(message)},
		{"held", json_boolean(view.held)},
		{"frozen", json_boolean(control_masters(control)->frozen)},
		{"blackout", json_boolean(control_masters(control)->blackout)},
		{"limiting", json_boolean(player_is_limiting(live->player))},
		{"visitor", json_boolean(control_masters(control)->attended)},
		{"decks",
			json_pack("{so so}", view.on_deck_b ? "b" : "a", text_to_json(preset->name),
				view.on_deck_b ? "a" : "b", text_to_json(view.incoming.entry->preset->name))},
		{"sync", describe_sync(player_sync(live->player), &view)},
		{"frames", json_integer((json_int_t)live->frames.shown)},
		{"late_frames", json_integer((json_int_t)live->frames.late)},
		{"fps", json_real(round_to(live->frames.rate, 2))},
		{"uptime", json_real(ns_to_seconds((clock_now() - live->started) / NS_PER_MS * NS_PER_MS))},
		{"agents", json_integer(agents)},
		{"renderer", text_to_json(info ? info->gpu->renderer : NULL)},
		{"display", info ? describe_display(info) : json_null()},
		{"screens", screens_describe(live)},
		{"playlist", text_to_json(live->show->file_count ? live->show->files[0] : NULL)},
		{"files", describe_files(live)},
		{"playlist_error", lines_to_json(playlist_error(live))},
	};
	json_t *object = json_object();
	for (size_t i = 0; i < COUNT_OF(members); i++) {
		json_object_set_new(object, members[i].key, members[i].value);
	}
	EACH_PART(status, live, object);
	json_object_set_new(object, "params", params);
	return object;
}
