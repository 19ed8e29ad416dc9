/* `throng monitor`: prints what controllers send, as lines for `controls`. It grabs no device. */
#define LOG_MODULE "monitor"
#include <signal.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/loop.h"
#include "base/maths.h"
#include "base/utf8.h"
#include "cli/run.h"
#include "control/bindings/decoder.h"
#include "input/evdev/evdev.h"
#include "input/midi/midi.h"
#include "show/sections/binding.h"

#define SENDERS_MAX 256
#define NAME_SIZE 128
/* The tempo is measured over this many beats, and is printed when it has changed by 1 bpm. */
#define BEATS_MEASURED 2
/* A clock that is silent for longer has stopped. */
#define TICK_GAP_MAX NS_PER_SECOND

struct sender {
	char name[NAME_SIZE]; /* printable; empty if this slot is free */
	int ticks; /* since `first_tick` */
	int64_t first_tick, last_tick;
	double bpm; /* as last printed */
};

struct monitor {
	sd_event *loop;
	struct sender senders[SENDERS_MAX];
	bool warned_of_grabs;
};

static enum interest wants(void *data, const struct device *device) {
	(void)data;
	(void)device;
	return INTEREST_LISTEN;
}

static int attach(void *data, const struct device *device) {
	struct monitor *monitor = data;
	if (device->kind == DEVICE_EVDEV && !monitor->warned_of_grabs) {
		log_info("a dial or pad that a player on the screen has bound is silent here; stop that "
				 "player to see it");
		monitor->warned_of_grabs = true;
	}
	for (int slot = 0; slot < SENDERS_MAX; slot++) {
		struct sender *sender = &monitor->senders[slot];
		if (!sender->name[0]) {
			*sender = (struct sender){0};
			snprintf(
				sender->name, NAME_SIZE, "%s", device->name[0] ? device->name : device->address);
			utf8_make_printable(sender->name);
			return slot;
		}
	}
	return NO_SLOT;
}

static void detach(void *data, int slot) {
	((struct monitor *)data)->senders[slot].name[0] = '\0';
}

static void count_tick(struct sender *sender, int64_t time) {
	if (time - sender->last_tick > TICK_GAP_MAX) {
		sender->ticks = 0;
		sender->first_tick = time;
		sender->bpm = 0;
	} else if (++sender->ticks >= BEATS_MEASURED * TICKS_A_BEAT && time > sender->first_tick) {
		double bpm = 60.0 * sender->ticks / TICKS_A_BEAT / ns_to_seconds(time - sender->first_tick);
		if (fabs(bpm - sender->bpm) >= 1) {
			printf("# %s: clock at %.1f bpm\n", sender->name, bpm);
			sender->bpm = bpm;
		}
		sender->ticks = 0;
		sender->first_tick = time;
	}
	sender->last_tick = time;
}

static void print_event(struct sender *sender, const struct event *event) {
	static const char *const event_names[] = {
		[EVENT_MIDI_START] = "start",
		[EVENT_MIDI_CONTINUE] = "continue",
		[EVENT_MIDI_STOP] = "stop",
		[EVENT_LOST] = "some events were lost",
	};
	struct control_id source;
	if (control_id_of_event(event, &source)) {
		/* Name a target that suits the control, so that the line works when it is pasted. */
		bool button = event->kind == EVENT_KEY || event->kind == EVENT_MIDI_NOTE ||
			event->kind == EVENT_MIDI_PROGRAM;
		controls_print_example(stdout, &source, button ? "next" : "macro.energy");
		printf(",  # %s: %d\n", sender->name, event->value);
	} else if (event->kind == EVENT_MIDI_CLOCK) {
		count_tick(sender, event->time);
	} else if (event->kind == EVENT_MIDI_POSITION) {
		printf("# %s: song position %d\n", sender->name, event->value);
	} else if (event->kind < COUNT_OF(event_names) && event_names[event->kind]) {
		printf("# %s: %s\n", sender->name, event_names[event->kind]);
	}
}

static void handle(void *data, const struct event *event) {
	struct monitor *monitor = data;
	print_event(&monitor->senders[event->slot], event);
	if (fflush(stdout) != 0) {
		sd_event_exit(monitor->loop, STATUS_FAILED);
	}
}

static void on_time_up(void *loop) {
	sd_event_exit(loop, 0);
}

static int print_events(struct monitor *monitor, int64_t seconds) {
	sd_event *loop = monitor->loop;
	/* A signal that has no handler ends the loop with status 0. */
	sd_event_source *exit_sources[] = {
		loop_add_timer(loop, on_time_up, loop),
		loop_add_signal(loop, SIGINT, NULL, NULL),
		loop_add_signal(loop, SIGTERM, NULL, NULL),
	};
	struct event_sink sink = {wants, attach, detach, handle, monitor};
	struct midi *midi = midi_create(loop, sink, "Monitor for Throng");
	struct evdev *evdev =
		evdev_create(loop, &(struct evdev_config){.sink = sink, .access = EVDEV_WATCHING});
	if (evdev) {
		evdev_pause(evdev, false);
	}
	int status = STATUS_FAILED;
	if (midi && exit_sources[0] && exit_sources[1] && exit_sources[2]) {
		if (seconds != SECONDS_ENDLESS) {
			loop_set_timer(exit_sources[0], clock_now() + seconds);
		}
		log_info("move a control, then paste its line into `controls` and choose a target");
		status = sd_event_loop(loop) == 0 ? STATUS_DONE : STATUS_FAILED;
	}
	evdev_destroy(evdev);
	midi_destroy(midi);
	for (size_t i = 0; i < COUNT_OF(exit_sources); i++) {
		sd_event_source_disable_unref(exit_sources[i]);
	}
	return status;
}

int run_monitor(const struct options *options) {
	struct monitor monitor = {0};
	int result = sd_event_new(&monitor.loop);
	if (result < 0) {
		log_write(LOG_LEVEL_ERROR, LOG_MODULE, -result, "cannot make an event loop");
		return STATUS_FAILED;
	}
	int status = print_events(&monitor, options->seconds);
	sd_event_unref(monitor.loop);
	return status;
}
