#define LOG_MODULE "controllers"
#include "live/controllers.h"

#include <stdlib.h>
#include <strings.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/log.h"
#include "base/maths.h"
#include "control/latency.h"
#include "control/profiles.h"
#include "input/evdev/evdev.h"
#include "input/midi/midi.h"
#include "live/aligning.h"
#include "live/controllers_memory.h"
#include "live/hud.h"
#include "live/state.h"
#include "output/console.h"
#include "show/signals.h"

#define PROBLEM_MAX 1024

struct controllers {
	struct router *router;
	struct learned_store store;
	struct midi *midi;
	struct evdev *evdev;
	bool listening; /* devices may still be open only for learning */
	bool stale; /* the router may want other devices, which cannot change from within a callback */
	struct latency latency;
};

static void on_interrupt(void *data, int slot) {
	struct live *live = data;
	if (!router_bars(live->controllers->router, slot)) {
		live_end(live, LIVE_DONE);
	}
}

static void on_close(void *data) {
	live_end(data, LIVE_DONE);
}

/* Muting with no keyboard open would leave no way to quit, or to reach another console. */
static void on_keyboard_present(void *data, bool present) {
	struct console *console = output_info(((struct live *)data)->output)->console;
	if (console) {
		console_mute(console, present);
	}
}

static void on_switch_console(void *data, int slot, int number) {
	struct live *live = data;
	struct console *console = output_info(live->output)->console;
	if (console && !router_bars(live->controllers->router, slot)) {
		console_switch(console, number);
	}
}

static bool on_key(void *data, const struct event *event) {
	return hud_take_key(data, event);
}

static void on_gesture(void *data, const struct gesture *gesture) {
	aligning_feel(data, gesture);
}

static void on_learned(void *data, const struct binding *binding) {
	struct live *live = data;
	if (!binding) {
		live_tell(live, "Not learned: %d controls are the most; forget some", LEARNED_MAX);
		log_warning("%s", live->news);
		return;
	}
	char name[TARGET_NAME_MAX];
	live_tell(live, "Learned %s on %s", target_name(&binding->ref, name), binding->device);
	log_info("learned %s on %s", name, binding->device);
	controllers_remember(
		&live->controllers->store, &(struct learned_change){LEARNED_ADD, *binding}, 0);
}

static void on_adopted(struct live *live) {
	live->controllers->stale = true;
}

static void paused(struct live *live) {
	struct controllers *controllers = live->controllers;
	if (controllers->evdev) {
		evdev_pause(controllers->evdev, live->pause == OUTPUT_OTHER_CONSOLE);
	}
	/* The time that an event waits for a display says nothing of the player. */
	router_take_earliest(controllers->router);
	controllers->latency.drawn = 0;
}

/* Controllers are optional, so only a lack of memory can fail the show. */
static bool start(struct live *live) {
	struct controllers *controllers = live->controllers = calloc(1, sizeof(*controllers));
	if (!controllers) {
		return false;
	}
	controllers->router = router_create(player_control(live->player), live->show);
	if (!controllers->router) {
		return false;
	}
	router_listen(
		controllers->router, (struct router_listener){on_key, on_learned, live, on_gesture});
	controllers->store =
		(struct learned_store){.live = live, .router = controllers->router, .adopted = on_adopted};
	controllers_recall(&controllers->store);

	const struct output_info *info = output_info(live->output);
	struct evdev_config config = {
		.sink = router_sink(controllers->router),
		.access = EVDEV_SHARED,
		.keyboard =
			{
				.present = on_keyboard_present,
				.switch_console = on_switch_console,
				.interrupt = on_interrupt,
				.data = live,
			},
	};
	if (info->on_screen) {
		config.access = info->console ? EVDEV_CONSOLE : EVDEV_EXCLUSIVE;
	} else if (live->config->windows) {
		config.access = EVDEV_DESKTOP;
		live->config->windows->listen(
			live->output, &(struct window_listener){config.sink, on_interrupt, on_close, live});
	}
	controllers->evdev = evdev_create(live->loop, &config);
	controllers->midi = midi_create(live->loop, config.sink);
	paused(live);
	return true;
}

static void finish(struct live *live) {
	struct controllers *controllers = live->controllers;
	if (controllers && controllers->router) {
		router_darken(controllers->router);
		if (live->config->windows) {
			live->config->windows->listen(live->output, NULL);
		}
		midi_destroy(controllers->midi);
		evdev_destroy(controllers->evdev);
		router_destroy(controllers->router);
	}
	free(controllers);
	live->controllers = NULL;
}

static void reload(struct live *live) {
	router_rebind(live->controllers->router, live->show);
	live->controllers->stale = true;
}

static void advance(struct live *live, int64_t elapsed) {
	(void)elapsed;
	struct controllers *controllers = live->controllers;
	router_set_orientation(controllers->router, player_wall(live->player)->orientations[0]);
	midi_poll(controllers->midi);
	evdev_poll(controllers->evdev);
	latency_draw(&controllers->latency, router_take_earliest(controllers->router));
}

static void shown(struct live *live, int64_t now) {
	struct controllers *controllers = live->controllers;
	latency_show(&controllers->latency, now);
	router_touch_held(controllers->router);
	router_light(controllers->router);

	if (router_tire(controllers->router, now)) {
		live_tell(live, "Nothing was learned, because no control moved");
	}
	if (controllers->listening && !controllers_learning(live)) {
		controllers->listening = false;
		controllers->stale = true;
	}
	if (controllers->stale) {
		controllers->stale = false;
		midi_reconsider(controllers->midi);
		evdev_reconsider(controllers->evdev);
	}
}

void controllers_learn(struct live *live, const struct target_ref *target) {
	router_learn(live->controllers->router, target);
	if (target) {
		live->controllers->listening = true;
		live->controllers->stale = true;
	}
}

void controllers_divert(struct live *live, bool diverted) {
	router_divert(live->controllers->router, diverted);
	live->controllers->stale = true;
}

const struct target_ref *controllers_learning(const struct live *live) {
	return live->controllers ? router_learning(live->controllers->router) : NULL;
}

/* Whether the show has the preset or the modulator that the target names, if it names one. */
static bool is_in_show(const struct show *show, const struct target_ref *target) {
	if (target->kind != TARGET_ACTION || target->index != ACTION_PRESET) {
		return !target->name[0] || signals_find(show->signals, target->name);
	}
	for (size_t i = 0; i < show->all_preset_count; i++) {
		if (strcasecmp(show->all_presets[i]->name, target->name) == 0) {
			return true;
		}
	}
	return false;
}

static bool resolve(struct live *live, const char *name, struct target_ref *target, char *problem) {
	double unused;
	return target_resolve(
		name, NULL, player_preset(live->player)->system, target, &unused, problem, PROBLEM_MAX);
}

static bool learn(struct live *live, uint64_t ticket, const char *name, char *problem) {
	struct target_ref target;
	if (!resolve(live, name, &target, problem)) {
		return false;
	}
	if (!is_in_show(live->show, &target)) {
		snprintf(problem, PROBLEM_MAX, "the playlist has nothing named %s", target.name);
		return false;
	}
	controllers_learn(live, &target);
	server_reply(live->server, ticket, NULL);
	return true;
}

/* Also gives up waiting for a control for that target. */
static bool forget(struct live *live, uint64_t ticket, const char *name, char *problem) {
	bool all = strcasecmp(name, "all") == 0;
	struct learned_change change = {.kind = all ? LEARNED_FORGET_ALL : LEARNED_FORGET};
	if (!all && !resolve(live, name, &change.binding.ref, problem)) {
		return false;
	}
	const struct target_ref *learning = controllers_learning(live);
	if (learning && (all || target_equal(learning, &change.binding.ref))) {
		controllers_learn(live, NULL);
	}
	router_change(live->controllers->router, &change);
	live->controllers->stale = true;
	controllers_remember(&live->controllers->store, &change, ticket);
	return true;
}

static bool request(struct live *live, uint64_t ticket, const struct request *request) {
	if (request->kind != REQUEST_LEARN && request->kind != REQUEST_FORGET) {
		return false;
	}
	char problem[PROBLEM_MAX];
	if (!(request->kind == REQUEST_LEARN ? learn : forget)(live, ticket, request->name, problem)) {
		server_refuse(live->server, ticket, REFUSED_MISTAKE, problem);
	}
	return true;
}

static json_t *list_devices(const struct live *live) {
	const struct router *router = live->controllers->router;
	json_t *devices = json_array();
	for (int slot = 0; slot < ROUTER_SLOTS; slot++) {
		const struct device *device = router_device(router, slot);
		char text[PROFILES_TEXT_MAX];
		if (device) {
			json_array_append_new(devices,
				json_pack("{ss so so so sb}", "kind",
					device->kind == DEVICE_MIDI ? "midi" : "evdev", "name",
					text_to_json(device->name), "address", text_to_json(device->address), "profile",
					text_to_json(profiles_describe(live->show, device, text)), "barred",
					router_bars(router, slot)));
		}
	}
	return devices;
}

static double in_ms(double ns) {
	return round_to(ns / (double)NS_PER_MS, 2);
}

static json_t *describe_latency(const struct latency *latency) {
	if (latency->count == 0) {
		return json_null();
	}
	return json_pack("{sf sf sf}", "last", in_ms((double)latency->last), "mean",
		in_ms((double)latency->total / (double)latency->count), "worst",
		in_ms((double)latency->worst));
}

static void status(struct live *live, json_t *object) {
	const struct target_ref *learning = controllers_learning(live);
	char name[TARGET_NAME_MAX];
	json_object_set_new(object, "devices", list_devices(live));
	json_object_set_new(
		object, "learning", text_to_json(learning ? target_name(learning, name) : NULL));
	json_object_set_new(object, "latency_ms", describe_latency(&live->controllers->latency));
}

const struct part controllers_part = {
	.start = start,
	.finish = finish,
	.reload = reload,
	.paused = paused,
	.advance = advance,
	.shown = shown,
	.request = request,
	.status = status,
};
