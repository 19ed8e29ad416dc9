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
#include "live/aligning.h"
#include "live/state.h"

/* How often the wall clock is looked at, and a paused show is moved on. */
#define TICK (250 * NS_PER_MS)

static void end(struct live *live, enum live_end how) {
	sd_event_exit(live->loop, (int)how);
}

static void on_failed(void *data) {
	end(data, LIVE_FAILED);
}

const struct part *const parts[] = {&controllers_part, &hearing_part, &remote_part, &saving_part,
	&shaders_part, &governing_part, &aligning_part, &hud_part, NULL};

static void on_action(void *data, const struct target_ref *action) {
	if (action->index == ACTION_QUIT) {
		end(data, LIVE_DONE);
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

/* Frees the old shows that no cue needs, and retires `show` unless that is NULL. */
static void retire(struct live *live, struct show *show) {
	for (int i = 0; i < RETIRED_MAX; i++) {
		struct show **slot = &live->retired[i];
		if (*slot && !sequencer_uses(player_sequencer(live->player), *slot)) {
			show_destroy(*slot);
			*slot = NULL;
		}
		if (!*slot) {
			*slot = show;
			show = NULL;
		}
	}
}

static void play_programme(struct live *live, bool revision) {
	live->programme = live->timetable.programme;
	if (!player_switch(live->player, live->programme, revision)) {
		on_failed(live);
	}
}

static void adopt(struct live *live, struct show *show, const char *stand_in) {
	struct show *old = live->show;
	live->show = show;
	live->stand_in = stand_in;
	timetable_update(&live->timetable, show);
	play_programme(live, true);
	if (live->running) {
		EACH_PART(reload, live);
	}
	struct display_config display = screens_wanted(live);
	output_configure(live->output, &display);
	retire(live, old);
}

static void on_read(void *data, const struct reading *reading) {
	struct live *live = data;
	if (reading->guest[0]) {
		if (reading->show) {
			adopt(live, reading->show, reading->stand_in);
			sequencer_goto(player_sequencer(live->player), reading->guest);
		}
		commands_answer_reloads(live, reading);
		return;
	}
	memcpy(live->playlist_error, reading->report, sizeof(live->playlist_error));
	if (reading->show) {
		log_info("the playlist has been read again");
		adopt(live, reading->show, NULL);
	} else {
		log_error(
			"the show goes on as it was, because the playlist has a mistake:\n%s", reading->report);
	}
	commands_answer_reloads(live, reading);
}

/* For when no preset of the playlist runs on this GPU. Restarting would end the same way. */
static bool resort_to_built_in(struct live *live) {
	if (!live->config->playlist.unattended || live->show->file_count == 0) {
		return false;
	}
	struct show *show =
		show_load(&(struct show_request){.reporter = live->config->playlist.request.reporter});
	if (show) {
		snprintf(live->playlist_error, sizeof(live->playlist_error),
			"none of its presets runs on this GPU; see `journalctl -u throng`");
		adopt(live, show, "the built-in show");
	}
	return show != NULL;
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
	} else if (aligning_now(live)) {
		snprintf(text, size, "Aligning");
	} else if (view.fading) {
		snprintf(text, size, "Fading from %s to %s", preset, view.incoming.entry->preset->name);
	} else {
		snprintf(text, size, "%s %s", view.held ? "Holding" : "Playing", preset);
	}
	const char *dark = screens_problem(live);
	if (dark) {
		size_t used = strlen(text);
		snprintf(text + used, size - used, ". A screen is dark: %s", dark);
	}
	if (live->playlist_error[0]) {
		size_t used = strlen(text);
		snprintf(text + used, size - used, ". Using %s, because: %.*s",
			live->stand_in ? live->stand_in : "the playlist as it was before its last edit",
			(int)strcspn(live->playlist_error, "\n"), live->playlist_error);
	}
}

/* Called for each frame on the screen, and for each tick of a deliberate pause. */
static void report_alive(struct live *live, int64_t now) {
	char text[SERVICE_STATUS_MAX];
	live_describe(live, text);
	service_set_status(&live->service, text);
	if (live->config->windows) {
		live->config->windows->set_title(live->output, text);
	}
	service_alive(&live->service, now);
	EACH_PART(shown, live, now);
	if (live->played >= live->config->limit) {
		end(live, LIVE_DONE);
	}
}

static void idle_until(struct live *live, int64_t now) {
	player_idle(live->player, now - live->idle_since);
	live->played += now - live->idle_since;
	live->idle_since = now;
}

/* Closing fades out first. Opening wakes the display first. */
static void follow_timetable(struct live *live) {
	timetable_update(&live->timetable, live->show);
	if (live->timetable.programme != live->programme) {
		play_programme(live, false);
	}
	player_set_lit(live->player, live->timetable.open || aligning_now(live));
	bool asleep = player_is_dark(live->player);
	if (asleep != live->asleep) {
		log_info("%s%s", asleep ? "closed; " : "open", asleep ? live->timetable.reopening : "");
		live->asleep = asleep;
		output_sleep(live->output, asleep);
	}
}

static int on_tick(sd_event_source *source, uint64_t time, void *data) {
	(void)time;
	struct live *live = data;
	int64_t now = clock_now();
	if (live->pause != OUTPUT_PLAYING) {
		idle_until(live, now);
		report_alive(live, now);
	}
	follow_timetable(live);
	retire(live, NULL);
	loop_set_timer(source, now + TICK);
	return 0;
}

static bool on_attach(void *data) {
	struct live *live = data;
	governing_attach(live);
	live->attached = screens_attach(live) &&
		(live->awaited || player_warm_up(live->player) || resort_to_built_in(live));
	if (!live->attached) {
		player_detach(live->player);
		on_failed(live);
	}
	if (live->attached && !live->awaited) {
		player_rehearse(live->player, live->show);
		live->idle_since = clock_now();
	}
	/* A window that has been resized still shows the last picture, so there is no dark to fade
	 * from. */
	if (live->attached && live->awaited && live->config->windows) {
		player_warm_up(live->player);
	}
	live->awaited = true;
	return live->attached;
}

static void on_detach(void *data) {
	struct live *live = data;
	snapshots_cancel(&live->snapshots, "the display has gone");
	if (live->running) {
		EACH_PART(detach, live);
	}
	player_detach(live->player);
	live->attached = false;
}

static void draw(void *data, const struct screen_target *target) {
	struct live *live = data;
	player_present_screen(live->player, target);
	EACH_PART(draw, live, target);
}

static bool on_advance(void *data, int64_t elapsed) {
	struct live *live = data;
	const struct output_info *info = output_info(live->output);
	if (!screens_follow(live)) {
		on_failed(live);
		return false;
	}
	EACH_PART(advance, live, elapsed);
	if (!player_advance(live->player, elapsed, 0) &&
		!(resort_to_built_in(live) && player_advance(live->player, elapsed, 0))) {
		on_failed(live);
		return false;
	}
	player_compose(live->player);
	governing_begin_frame(live, elapsed);
	live->played += elapsed;
	int stride = live->governing.governor.stride;
	live->frames.late += live->frames.shown > 0 && 2 * elapsed > (2 * stride + 1) * info->period;
	return true;
}

static void on_draw(void *data, const struct output_view *view) {
	struct live *live = data;
	snapshots_take(&live->snapshots, output_info(live->output)->gpu,
		wall_summary(player_wall(live->player)), draw, live);
	live->governing.frame.pixels += (double)view->width * view->height;
	draw(live, &(struct screen_target){view->screen, view->framebuffer, view->width, view->height});
}

static void on_finished(void *data, int64_t work, int64_t spare) {
	struct live *live = data;
	governing_end_frame(live, work);
	player_prepare(live->player, spare);
}

static void count_frame(struct frame_counts *frames, int64_t now) {
	frames->shown++;
	int64_t span = now - frames->window_start;
	/* The first window also gives a rate before it is full. */
	if (frames->window_start && (span >= NS_PER_SECOND || frames->rate == 0)) {
		frames->rate = (double)(frames->shown - frames->shown_before_window) / ns_to_seconds(span);
	}
	if (span >= NS_PER_SECOND) {
		frames->window_start = now;
		frames->shown_before_window = frames->shown;
	}
}

static void on_shown(void *data) {
	struct live *live = data;
	int64_t now = clock_now();
	count_frame(&live->frames, now);
	report_alive(live, now);
}

static void on_paused(void *data, enum output_pause reason, const char *why) {
	struct live *live = data;
	int64_t now = clock_now();
	if (live->pause != OUTPUT_PLAYING) {
		idle_until(live, now);
	}
	live->idle_since = now;
	live->pause = reason;
	live->awaited |= reason == OUTPUT_WAITING;
	snprintf(live->pause_cause, sizeof(live->pause_cause), "%s", why ? why : "");
	live->frames.rate = 0;
	live->frames.window_start = 0;
	if (reason != OUTPUT_PLAYING) {
		snapshots_cancel(&live->snapshots, "the show has paused");
	}
	if (live->running) {
		EACH_PART(paused, live);
	}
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
		end(live, LIVE_DONE);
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

static bool start_picture(struct live *live) {
	const struct live_config *config = live->config;
	if (config->screen > display_screen_count(&live->show->display)) {
		log_warning(
			"the playlist has no screen %d, so all of its picture is shown", config->screen);
	}
	struct display_config display = screens_wanted(live);
	live->output = config->windows ? config->windows->create(live->loop, &display,
										 (struct screen_size){config->width, config->height})
		: config->offscreen        ? output_create_offscreen(live->loop, &display)
							: output_create_kms(live->loop, &display, config->playlist.unattended);
	timetable_update(&live->timetable, live->show);
	live->programme = live->timetable.programme;
	live->player = player_create(&(struct player_config){.show = live->programme,
		.seed = config->seed,
		.seed_is_random = config->seed_is_random,
		.clock = clock_wall,
		.live = true,
		.screen = config->screen,
		.power = config->quality->power,
		.governor = &live->governing.governor});
	if (!live->output || !live->player) {
		return false;
	}
	/* Outside opening hours, the display is not lit even for a moment. */
	player_set_lit(live->player, live->timetable.open);
	player_idle(live->player, 0);
	follow_timetable(live);
	live->idle_since = clock_now();
	output_start(live->output,
		(struct output_listener){
			.attach = on_attach,
			.detach = on_detach,
			.advance = on_advance,
			.draw = on_draw,
			.finished = on_finished,
			.shown = on_shown,
			.paused = on_paused,
			.failed = on_failed,
			.data = live,
		});
	return true;
}

static bool start(struct live *live) {
	int result = sd_event_new(&live->loop);
	if (result < 0) {
		log_write(LOG_LEVEL_ERROR, LOG_MODULE, -result, "cannot create the event loop");
		return false;
	}
	if (!start_picture(live) || !watch_signals(live) ||
		!reloader_start(live->reloader, live->loop, (struct reloader_listener){on_read, live})) {
		return false;
	}
	const char *socket = live->config->socket;
	live->server =
		server_create(live->loop, socket, (struct server_handler){commands_handle, live});
	live->tick = loop_add_timer(live->loop, on_tick, live);
	live->scribe = scribe_create(live->loop);
	if ((socket && !live->server) || !live->tick || !live->scribe ||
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
	scribe_destroy(live->scribe);
	output_destroy(live->output);
	server_destroy(live->server);
	snapshots_finish(&live->snapshots);
	player_destroy(live->player);
	reloader_destroy(live->reloader);
	show_destroy(live->show);
	for (int i = 0; i < RETIRED_MAX; i++) {
		show_destroy(live->retired[i]);
	}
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
	memcpy(live.playlist_error, first.report, sizeof(live.playlist_error));
	if (first.stand_in) {
		log_warning("playing %s until the playlist is mended", first.stand_in);
	}
	enum live_end how = live.show ? run(&live) : LIVE_BAD_PLAYLIST;
	finish(&live);
	return how;
}
