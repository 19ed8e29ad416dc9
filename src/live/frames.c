/* The output's listener: each frame from its start to the screen, and the pauses between them. */
#include <stdio.h>

#include "base/clock.h"
#include "live/state.h"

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
		live_end(live, LIVE_DONE);
	}
}

static void idle_until(struct live *live, int64_t now) {
	player_idle(live->player, now - live->idle_since);
	live->played += now - live->idle_since;
	live->idle_since = now;
}

void frames_note_progress(void *data, const struct preset *preset) {
	struct live *live = data;
	if (live->recovery.preparing) {
		service_note_progress(&live->service);
	}
	recovery_note_work(live, preset);
}

static void set_preparing(struct live *live, bool preparing) {
	live->recovery.preparing = preparing;
	service_set_preparing(&live->service, preparing);
	if (preparing) {
		recovery_note_work(live, player_preset(live->player));
	} else {
		recovery_note_frames(live);
	}
}

/* Whenever the picture is about to begin, so that no shader is compiled in mid-show. */
static void precompile(struct live *live) {
	player_precompile(live->player, live->substitute ? live->substitute : live->show);
	live->precompiled = true;
}

/* A display that has been missed gets its preset from the first frame, which fades it in. */
static bool prepare_first_picture(struct live *live) {
	/* A resized window still shows the last picture, so there is no dark to fade from. */
	if (live->awaited && live->config->windows) {
		live->precompiled = true;
		player_warm_up(live->player);
		return true;
	}
	if (!live->awaited && !player_warm_up(live->player) && !shows_resort_to_built_in(live)) {
		return false;
	}
	precompile(live);
	if (!live->awaited) {
		live->idle_since = clock_now();
	}
	return true;
}

static bool on_attach(void *data) {
	struct live *live = data;
	governing_attach(live);
	set_preparing(live, true);
	live->attached = screens_attach(live) && prepare_first_picture(live);
	set_preparing(live, false);
	if (!live->attached) {
		player_detach(live->player);
		live_end(live, LIVE_FAILED);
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
		live_end(live, LIVE_FAILED);
		return false;
	}
	EACH_PART(advance, live, elapsed);
	if (!player_advance(live->player, elapsed, 0) &&
		!(shows_resort_to_built_in(live) && player_advance(live->player, elapsed, 0))) {
		live_end(live, LIVE_FAILED);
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
	draw(live,
		&(struct screen_target){
			view->screen, view->framebuffer, view->width, view->height, view->bottom});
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
	/* The playlist has changed while nobody could see it. */
	if (reason == OUTPUT_PLAYING && !live->precompiled) {
		set_preparing(live, true);
		precompile(live);
		set_preparing(live, false);
	}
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
	recovery_note_frames(live);
	if (live->running) {
		EACH_PART(paused, live);
	}
}

static void on_failed(void *data) {
	live_end(data, LIVE_FAILED);
}

void frames_start(struct live *live) {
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
}

void frames_tick(struct live *live, int64_t now) {
	if (live->pause != OUTPUT_PLAYING) {
		idle_until(live, now);
		report_alive(live, now);
	}
}
