/* `throng play`: the live loop that joins an output, the player, the controllers and systemd. */
#define LOG_MODULE "play"
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/loop.h"
#include "base/maths.h"
#include "cli/cli.h"
#include "input/evdev.h"
#include "input/midi.h"
#include "output/console.h"
#include "output/output.h"
#include "player/player.h"

/* How often the watchdog is fed within its timeout. */
#define WATCHDOG_FEEDS 4

static const int stop_signals[] = {SIGTERM, SIGINT, SIGHUP};

struct play {
	sd_event *loop;
	const struct options *options;
	const struct show *show;
	struct output *output;
	struct player *player;
	struct midi *midi;
	struct evdev *evdev;
	sd_event_source *signals[COUNT_OF(stop_signals)];

	int64_t played, limit; /* ns of show time */
	uint64_t frames; /* shown */
	bool paused;
	char status[256]; /* as last told to systemd */

	sd_event_source *watchdog;
	int64_t watchdog_interval;
	uint64_t frames_when_fed;
};

static void report_status(struct play *play) {
	if (!play->player) {
		return;
	}
	struct player_status now = player_status(play->player);
	char status[sizeof(play->status)];
	if (play->paused) {
		snprintf(status, sizeof(status), "STATUS=Paused while another console has the screen");
	} else if (now.incoming) {
		snprintf(status, sizeof(status), "STATUS=Fading from %s to %s", now.preset, now.incoming);
	} else {
		snprintf(
			status, sizeof(status), "STATUS=%s %s", now.held ? "Holding" : "Playing", now.preset);
	}
	if (strcmp(status, play->status) != 0) {
		memcpy(play->status, status, sizeof(status));
		log_debug("%s", status + strlen("STATUS="));
		sd_notify(0, status);
	}
}

/* A loop that turns is not enough. Healthy means that frames reach the screen, or need not. */
static int on_watchdog(sd_event_source *source, uint64_t time, void *data) {
	(void)time;
	struct play *play = data;
	if (play->frames != play->frames_when_fed || play->paused) {
		play->frames_when_fed = play->frames;
		sd_notify(0, "WATCHDOG=1");
	}
	loop_set_timer(source, clock_now() + play->watchdog_interval);
	return 0;
}

static bool start_watchdog(struct play *play) {
	uint64_t timeout_us = 0;
	if (sd_watchdog_enabled(0, &timeout_us) <= 0) {
		return true;
	}
	play->watchdog_interval = (int64_t)timeout_us * 1000 / WATCHDOG_FEEDS;
	play->watchdog = loop_add_timer(play->loop, on_watchdog, play);
	if (play->watchdog) {
		loop_set_timer(play->watchdog, clock_now());
	}
	return play->watchdog != NULL;
}

static void on_failed(void *data) {
	struct play *play = data;
	sd_event_exit(play->loop, STATUS_FAILED);
}

static void on_interrupt(void *data) {
	struct play *play = data;
	sd_event_exit(play->loop, STATUS_DONE);
}

static bool on_draw(void *data, GLuint framebuffer, int64_t elapsed) {
	struct play *play = data;
	if (!player_advance(play->player, elapsed, 0)) {
		on_failed(play);
		return false;
	}
	player_present(play->player, framebuffer);
	play->played += elapsed;
	return true;
}

static void on_shown(void *data) {
	struct play *play = data;
	report_status(play);
	if (play->frames++ == 0) {
		sd_notify(0, "READY=1");
	}
	if (player_status(play->player).quit || play->played >= play->limit) {
		on_interrupt(play);
	}
}

static void on_paused(void *data, enum output_pause reason, const char *why) {
	(void)why;
	struct play *play = data;
	bool paused = reason != OUTPUT_PLAYING;
	play->paused = paused;
	if (play->evdev) {
		evdev_pause(play->evdev, paused);
	}
	report_status(play);
}

/* Muting with no keyboard open would leave no way to quit, or to reach another console. */
static void on_keyboard_present(void *data, bool present) {
	struct console *console = output_info(((struct play *)data)->output)->console;
	if (console) {
		console_mute(console, present);
	}
}

static void on_switch_console(void *data, int number) {
	struct console *console = output_info(((struct play *)data)->output)->console;
	if (console) {
		console_switch(console, number);
	}
}

/* Controllers are optional, so nothing here can fail the show. */
static void open_controllers(struct play *play) {
	const struct output_info *info = output_info(play->output);
	struct evdev_config config = {
		.sink = player_sink(play->player),
		.access = EVDEV_SHARED,
		.keyboard =
			{
				.present = on_keyboard_present,
				.switch_console = on_switch_console,
				.interrupt = on_interrupt,
				.data = play,
			},
	};
	if (info->on_screen) {
		config.access = info->console ? EVDEV_CONSOLE : EVDEV_EXCLUSIVE;
	}
	play->evdev = evdev_create(play->loop, &config);
	play->midi = midi_create(play->loop, config.sink);
}

/* Warming up can take a while, and there is nothing to save yet. The console restores itself. */
static void on_early_signal(int number) {
	(void)number;
	_exit(STATUS_DONE);
}

static int on_signal(sd_event_source *source, const struct signalfd_siginfo *signal, void *data) {
	(void)source;
	(void)signal;
	on_interrupt(data);
	return 0;
}

static bool watch_signals(struct play *play) {
	for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
		play->signals[i] = loop_add_signal(play->loop, stop_signals[i], on_signal, play);
		if (!play->signals[i]) {
			return false;
		}
	}
	return true;
}

static struct output *create_output(
	sd_event *loop, const struct options *options, const struct show *show) {
	struct display_config display = show->display;
	/* --size stands for a mode of that size: it beats the playlist's mode, but not --mode. */
	if (options->width && !options->display.width) {
		display.width = options->width;
		display.height = options->height;
	}
	return strcmp(options->output, "offscreen") == 0 ? output_create_offscreen(loop, &display)
													 : output_create_kms(loop, &display, false);
}

static bool on_attach(void *data) {
	struct play *play = data;
	const struct output_info *info = output_info(play->output);
	log_info("%s, %dx%d at %.2f Hz, drawn by %s", info->name, info->width, info->height,
		1 / ns_to_seconds(info->period), info->gpu->renderer);

	play->player = player_create(info->gpu,
		&(struct player_config){
			.show = play->show,
			.width = info->width,
			.height = info->height,
			.seed = play->options->seed,
			.live = true,
		});
	if (play->player) {
		open_controllers(play);
	}
	return play->player != NULL;
}

static void on_detach(void *data) {
	struct play *play = data;
	midi_destroy(play->midi);
	evdev_destroy(play->evdev);
	player_destroy(play->player);
	play->midi = NULL;
	play->evdev = NULL;
	play->player = NULL;
}

static int run(struct play *play, const struct options *options, const struct show *show) {
	play->options = options;
	play->show = show;
	play->output = create_output(play->loop, options, show);
	if (!play->output || !watch_signals(play) || !start_watchdog(play)) {
		return STATUS_FAILED;
	}
	output_start(play->output,
		(struct output_listener){
			.attach = on_attach,
			.detach = on_detach,
			.draw = on_draw,
			.shown = on_shown,
			.paused = on_paused,
			.failed = on_failed,
			.data = play,
		});

	int status = sd_event_loop(play->loop);
	sd_notify(0, "STOPPING=1");
	if (status < 0) {
		log_write(LOG_LEVEL_ERROR, LOG_MODULE, -status, "the event loop failed");
		return STATUS_FAILED;
	}
	log_info("showed %ju frames in %.1f s", (uintmax_t)play->frames, ns_to_seconds(play->played));
	return status;
}

static void play_finish(struct play *play) {
	output_destroy(play->output);
	sd_event_source_disable_unref(play->watchdog);
	for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
		sd_event_source_disable_unref(play->signals[i]);
	}
	sd_event_unref(play->loop);
}

int command_play(const struct options *options) {
	for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
		signal(stop_signals[i], on_early_signal);
	}
	struct show *show = options_load_show(options);
	if (!show) {
		return STATUS_USAGE;
	}
	struct play play = {.limit = options->seconds};
	int status = STATUS_FAILED;
	int result = sd_event_new(&play.loop);
	if (result < 0) {
		log_write(LOG_LEVEL_ERROR, LOG_MODULE, -result, "cannot create the event loop");
	} else {
		status = run(&play, options, show);
	}
	play_finish(&play);
	show_destroy(show);
	return status;
}
