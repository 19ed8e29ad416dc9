#include "live/controllers.h"

#include <stdlib.h>

#include "control/router.h"
#include "input/evdev.h"
#include "input/midi.h"
#include "live/state.h"
#include "output/console.h"

struct controllers {
	struct router *router;
	struct midi *midi;
	struct evdev *evdev;
};

static void on_interrupt(void *data, int slot) {
	(void)slot;
	sd_event_exit(((struct live *)data)->loop, LIVE_DONE);
}

/* Muting with no keyboard open would leave no way to quit, or to reach another console. */
static void on_keyboard_present(void *data, bool present) {
	struct console *console = output_info(((struct live *)data)->output)->console;
	if (console) {
		console_mute(console, present);
	}
}

static void on_switch_console(void *data, int slot, int number) {
	(void)slot;
	struct console *console = output_info(((struct live *)data)->output)->console;
	if (console) {
		console_switch(console, number);
	}
}

static void close_controllers(struct live *live) {
	midi_destroy(live->controllers->midi);
	evdev_destroy(live->controllers->evdev);
	router_destroy(live->controllers->router);
	live->controllers->midi = NULL;
	live->controllers->evdev = NULL;
}

/* Controllers are optional, so nothing here can fail the show. */
static void open_controllers(struct live *live) {
	const struct output_info *info = output_info(live->output);
	live->controllers->router = router_create(player_control(live->player), live->show);
	struct evdev_config config = {
		.sink = router_sink(live->controllers->router),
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
	}
	live->controllers->evdev = evdev_create(live->loop, &config);
	live->controllers->midi = midi_create(live->loop, config.sink);
	if (live->controllers->evdev) {
		evdev_pause(live->controllers->evdev, live->pause == OUTPUT_OTHER_CONSOLE);
	}
}

static bool start(struct live *live) {
	live->controllers = calloc(1, sizeof(struct controllers));
	if (live->controllers) {
		open_controllers(live);
	}
	return live->controllers != NULL;
}

static void finish(struct live *live) {
	if (live->controllers) {
		close_controllers(live);
		free(live->controllers);
	}
}

static void reload(struct live *live) {
	close_controllers(live);
	open_controllers(live);
}

static void paused(struct live *live) {
	if (live->controllers->evdev) {
		evdev_pause(live->controllers->evdev, live->pause == OUTPUT_OTHER_CONSOLE);
	}
}

static void add_device(json_t *devices, const char *kind, const char *name) {
	json_array_append_new(devices, json_pack("{ss so}", "kind", kind, "name", live_text(name)));
}

static void add_midi(void *devices, const char *name) {
	add_device(devices, "midi", name);
}

static void add_evdev(void *devices, const char *name) {
	add_device(devices, "evdev", name);
}

static void status(struct live *live, json_t *object) {
	json_t *devices = json_array();
	midi_each_device(live->controllers->midi, add_midi, devices);
	evdev_each_device(live->controllers->evdev, add_evdev, devices);
	json_object_set_new(object, "devices", devices);
}

void controllers_learn(struct live *live, const struct target_ref *target) {
	(void)live;
	(void)target;
}

const struct target_ref *controllers_learning(const struct live *live) {
	(void)live;
	return NULL;
}

const struct part controllers_part = {
	.start = start, .finish = finish, .reload = reload, .paused = paused, .status = status};
