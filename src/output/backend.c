#define LOG_MODULE "output"
#include "output/backend.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/loop.h"

/* With a stride, a frame is submitted this fraction of a period after the last refresh it skips. */
#define SUBMIT_LAG_DIVISOR 4

static bool is_set(sd_event_source *timer) {
	return sd_event_source_get_enabled(timer, NULL) > 0;
}

static void report_finished(struct output *output, int64_t work) {
	sd_event_source_set_enabled(output->check_timer, SD_EVENT_OFF);
	int64_t spare = output->frame_start + output->stride * output->info.period - clock_now();
	output->listener.finished(output->listener.data, work, spare > 0 ? spare : 0);
}

static bool check_frame(struct output *output, int64_t timeout) {
	if (!output->stopwatch.fence) {
		return true;
	}
	if (stopwatch_check(&output->stopwatch, timeout)) {
		report_finished(output, output->stopwatch.last);
		return true;
	}
	loop_set_timer(output->check_timer, stopwatch_next_check(&output->stopwatch, clock_now()));
	return false;
}

static void on_check(void *data) {
	check_frame(data, 0);
}

bool output_await_frame(struct output *output) {
	bool done = check_frame(output, OUTPUT_TIMEOUT_SECONDS * NS_PER_SECOND);
	if (!done) {
		log_error("the GPU did not finish a frame in %d seconds; try a smaller --size or fewer "
				  "agents, and look for a GPU reset in `journalctl -k`",
			OUTPUT_TIMEOUT_SECONDS);
	}
	return done;
}

static void submit(struct output *output) {
	sd_event_source_set_enabled(output->submit_timer, SD_EVENT_OFF);
	if (!output->impl->submit(output)) {
		output_fail(output);
	}
}

static void on_submit(void *data) {
	submit(data);
}

/* Forgets a frame that has been drawn, unless it has been sent. */
static void drop_frame(struct output *output) {
	sd_event_source_set_enabled(output->check_timer, SD_EVENT_OFF);
	sd_event_source_set_enabled(output->submit_timer, SD_EVENT_OFF);
	stopwatch_cancel(&output->stopwatch);
}

void output_draw_whole(struct output *output) {
	struct output_view view = {
		.framebuffer = output->framebuffer,
		.width = output->info.width,
		.height = output->info.height,
	};
	output->listener.draw(output->listener.data, &view);
}

static void draw_frame(void *data) {
	struct output *output = data;
	/*
	 * Go to sleep now: the update timer may fire after this one, and a frame would wake the
	 * display.
	 */
	if (output->asleep) {
		output->impl->update(output);
		return;
	}
	/* A driver may report a flip before the GPU is done. */
	if (output->stopwatch.fence) {
		output->listener.finished(output->listener.data, clock_now() - output->stopwatch.start, 0);
	}
	int64_t start = clock_now();
	int64_t elapsed = output->elapsed;
	output->elapsed = 0;
	if (!output->listener.advance(output->listener.data, elapsed)) {
		return;
	}
	output->impl->draw(output);
	stopwatch_start(&output->stopwatch, start);
	loop_set_timer(output->check_timer, stopwatch_next_check(&output->stopwatch, clock_now()));

	/* Hold the frame back, or a quick one would appear a refresh early and cause judder. */
	int64_t period = output->info.period;
	int64_t due = output->frame_start + (output->stride - 1) * period + period / SUBMIT_LAG_DIVISOR;
	if (output->stride > 1 && due > clock_now()) {
		loop_set_timer(output->submit_timer, due);
	} else {
		submit(output);
	}
}

static void update(void *data) {
	struct output *output = data;
	if (is_set(output->submit_timer)) {
		submit(output);
	}
	if (output->started && !output->failed) {
		output->impl->update(output);
	}
}

bool output_init(struct output *output, const struct output_impl *impl, sd_event *loop) {
	output->impl = impl;
	output->detail = 1;
	output->stride = 1;
	output->pause = OUTPUT_WAITING;
	output->frame_timer = loop_add_timer(loop, draw_frame, output);
	output->update_timer = loop_add_timer(loop, update, output);
	output->check_timer = loop_add_timer(loop, on_check, output);
	output->submit_timer = loop_add_timer(loop, on_submit, output);
	return output->frame_timer && output->update_timer && output->check_timer &&
		output->submit_timer;
}

void output_finish(struct output *output) {
	sd_event_source_disable_unref(output->frame_timer);
	sd_event_source_disable_unref(output->update_timer);
	sd_event_source_disable_unref(output->check_timer);
	sd_event_source_disable_unref(output->submit_timer);
}

void output_update_at(struct output *output, int64_t time) {
	uint64_t due_us = UINT64_MAX;
	if (is_set(output->update_timer)) {
		sd_event_source_get_time(output->update_timer, &due_us);
	}
	if ((uint64_t)time / 1000 < due_us) {
		loop_set_timer(output->update_timer, time);
	}
}

bool output_attach(struct output *output) {
	if (!output->attached) {
		output->attached = output->listener.attach(output->listener.data);
	}
	if (!output->attached) {
		output_fail(output);
	}
	return output->attached;
}

void output_detach(struct output *output) {
	if (output->attached) {
		output->attached = false;
		drop_frame(output);
		output->listener.detach(output->listener.data);
	}
}

/* Even a frame that is due now goes through the loop, so that waiting input is read before it. */
void output_schedule(struct output *output, int64_t time) {
	if (output->pause != OUTPUT_PLAYING || output->failed) {
		return;
	}
	struct pacer_frame frame = pacer_next(&output->pacer, time, output->stride);
	output->frame_start = frame.start;
	output->elapsed += frame.elapsed;
	loop_set_timer(output->frame_timer, frame.start);
}

void output_restart_pace(struct output *output, int64_t time) {
	pacer_init(&output->pacer, output->info.period, time - output->stride * output->info.period);
}

void output_shown(struct output *output) {
	check_frame(output, 0);
	output->listener.shown(output->listener.data);
}

void output_pause(struct output *output, enum output_pause reason, const char *why) {
	static const char *const usual[] = {
		[OUTPUT_PLAYING] = "playing",
		[OUTPUT_WAITING] = "the display is not ready",
		[OUTPUT_ASLEEP] = "the display is powered down",
		[OUTPUT_OTHER_CONSOLE] = "another console has the screen",
	};
	why = why ? why : usual[reason];
	if (reason == output->pause && strncmp(why, output->why, sizeof(output->why) - 1) == 0) {
		return;
	}
	output->pause = reason;
	snprintf(output->why, sizeof(output->why), "%s", why);
	sd_event_source_set_enabled(output->frame_timer, SD_EVENT_OFF);
	drop_frame(output);
	output->listener.paused(output->listener.data, reason, output->why);
	if (reason == OUTPUT_PLAYING) {
		int64_t now = clock_now();
		output->elapsed = 0;
		output_restart_pace(output, now);
		output_schedule(output, now);
	}
}

void output_fail(struct output *output) {
	if (!output->failed) {
		output->failed = true;
		sd_event_source_set_enabled(output->frame_timer, SD_EVENT_OFF);
		drop_frame(output);
		output->listener.failed(output->listener.data);
	}
}
