/* Starts the loop and everything that hangs off it, and ends them again. */
#define LOG_MODULE "play"
#include "live/live.h"

#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/loop.h"
#include "base/maths.h"
#include "live/state.h"

/* How often the wall clock is looked at, and a paused show is moved on. */
#define TICK (250 * NS_PER_MS)

const struct part *const parts[] = {&controllers_part, &hearing_part, &remote_part, &saving_part,
	&shaders_part, &governing_part, &aligning_part, &hud_part, &darkness_part, &trial_part,
	&recovery_part, NULL};

void live_end(struct live *live, enum live_end how) {
	sd_event_exit(live->loop, (int)how);
}

static void on_action(void *data, const struct target_ref *action) {
	if (action->index == ACTION_QUIT) {
		live_end(data, LIVE_DONE);
	}
	EACH_PART(act, data, action);
}

void live_tell(struct live *live, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(live->news, sizeof(live->news), format, arguments);
	va_end(arguments);
	live->news_time = clock_now();
}

static int on_tick(sd_event_source *source, uint64_t time, void *data) {
	(void)time;
	struct live *live = data;
	int64_t now = clock_now();
	frames_tick(live, now);
	shows_follow_timetable(live);
	shows_free_unused(live);
	loop_set_timer(source, now + TICK);
	return 0;
}

/* Warming up can take a while, and there is nothing to save yet. The console restores itself. */
static void on_early_signal(int number) {
	(void)number;
	_exit(0);
}

static void hold_signals(void) {
	signal(SIGTERM, on_early_signal);
	signal(SIGINT, on_early_signal);
	/* A reader of the log that has gone away must not stop the show. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	sigset_t hangup;
	sigemptyset(&hangup);
	sigaddset(&hangup, SIGHUP);
	sigprocmask(SIG_BLOCK, &hangup, NULL);
}

static int on_signal(sd_event_source *source, const struct signalfd_siginfo *signal, void *data) {
	(void)source;
	struct live *live = data;
	if (signal->ssi_signo == SIGHUP) {
		reloader_ask(live->reloader, NULL);
	} else {
		live_end(live, LIVE_DONE);
	}
	return 0;
}

static bool watch_signals(struct live *live) {
	static const int numbers[COUNT_OF(live->signals)] = {SIGTERM, SIGINT, SIGHUP};
	for (size_t i = 0; i < COUNT_OF(numbers); i++) {
		live->signals[i] = loop_add_signal(live->loop, numbers[i], on_signal, live);
		if (!live->signals[i]) {
			return false;
		}
	}
	return true;
}

static struct output *create_output(struct live *live) {
	const struct live_config *config = live->config;
	struct display_config display = screens_wanted(live);
	if (config->windows) {
		return config->windows->create(
			live->loop, &display, (struct screen_size){config->width, config->height});
	}
	return config->offscreen ? output_create_offscreen(live->loop, &display)
							 : output_create_kms(live->loop, &display, config->playlist.unattended);
}

static bool start_picture(struct live *live) {
	const struct live_config *config = live->config;
	if (config->screen > display_screen_count(&live->show->display)) {
		log_warning(
			"the playlist has no screen %d, so all of its picture is shown", config->screen);
	}
	recovery_load(live);
	live->output = create_output(live);
	timetable_update(&live->timetable, live->show);
	live->programme = live->timetable.programme;
	live->player = player_create(&(struct player_config){.show = live->programme,
		.seed = config->seed,
		.seed_is_random = config->seed_is_random,
		.clock = clock_wall,
		.live = true,
		.screen = config->screen,
		.power = config->quality->power,
		.governor = &live->governing.governor,
		.hangs = &live->recovery.hangs,
		.progress = {frames_note_progress, live}});
	if (!live->output || !live->player || !recovery_start(live)) {
		return false;
	}
	/* Outside opening hours, the display is not lit even for a moment. */
	player_set_lit(live->player, live->timetable.open);
	player_idle(live->player, 0);
	shows_follow_timetable(live);
	frames_start(live);
	return true;
}

static bool start(struct live *live) {
	int result = sd_event_new(&live->loop);
	if (result < 0) {
		log_write(LOG_LEVEL_ERROR, LOG_MODULE, -result, "cannot create the event loop");
		return false;
	}
	if (!start_picture(live) || !watch_signals(live) ||
		!reloader_start(live->reloader, live->loop, (struct reloader_listener){shows_take, live})) {
		return false;
	}
	const char *socket = live->config->socket;
	live->server =
		server_create(live->loop, socket, (struct server_handler){commands_handle, live});
	live->tick = loop_add_timer(live->loop, on_tick, live);
	live->file_writer = file_writer_create(live->loop);
	if ((socket && !live->server) || !live->tick || !live->file_writer ||
		!snapshots_init(&live->snapshots, live->loop, live->server)) {
		return false;
	}
	loop_set_timer(live->tick, clock_now() + TICK);
	control_listen(player_control(live->player), (struct control_listener){on_action, live});
	for (const struct part *const *part = parts; *part; part++) {
		if ((*part)->start && !(*part)->start(live)) {
			return false;
		}
	}
	live->running = true;
	return true;
}

static enum live_end run(struct live *live) {
	if (!start(live)) {
		return LIVE_FAILED;
	}
	int result = sd_event_loop(live->loop);
	service_finish(&live->service);
	if (result < 0) {
		log_write(LOG_LEVEL_ERROR, LOG_MODULE, -result, "the event loop failed");
		return LIVE_FAILED;
	}
	if (result == LIVE_DONE) {
		trial_finish(live);
	}
	log_info(
		"showed %ju frames in %.1f s", (uintmax_t)live->frames.shown, ns_to_seconds(live->played));
	return (enum live_end)result;
}

static void finish(struct live *live) {
	if (live->running && live->attached) {
		EACH_PART(detach, live);
	}
	live->running = false;
	EACH_PART(finish, live);
	file_writer_destroy(live->file_writer);
	output_destroy(live->output);
	server_destroy(live->server);
	snapshots_finish(&live->snapshots);
	player_destroy(live->player);
	reloader_destroy(live->reloader);
	shows_finish(live);
	sd_event_source_disable_unref(live->tick);
	for (size_t i = 0; i < COUNT_OF(live->signals); i++) {
		sd_event_source_disable_unref(live->signals[i]);
	}
	sd_event_unref(live->loop);
}

enum live_end live_run(const struct live_config *config) {
	hold_signals();
	log_limit_rate();
	struct live live = {
		.config = config,
		.started = clock_now(),
		.pause = OUTPUT_WAITING,
		.pause_cause = "starting",
	};
	service_init(&live.service);
	governing_init(&live);
	struct reading first;
	live.reloader = reloader_create(&config->playlist, &first);
	if (!live.reloader) {
		return LIVE_FAILED;
	}
	live.show = first.show;
	live.stand_in = first.stand_in;
	live.refused_files = first.files;
	live.trial = (struct trial){.version = first.version, .replaces_copy = first.replaces_copy};
	memcpy(live.playlist_error, first.report, sizeof(live.playlist_error));
	if (first.stand_in) {
		log_warning("playing %s until the playlist is mended", first.stand_in);
	}
	enum live_end how = live.show ? run(&live) : LIVE_BAD_PLAYLIST;
	recovery_finish(&live, how == LIVE_FAILED);
	finish(&live);
	return how;
}
