#define LOG_MODULE "kms"
#include "output/kms/flip.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/loop.h"
#include "output/kms/screens.h"

#define REFUSAL_DELAY (500 * NS_PER_MS)
#define TIMEOUT (OUTPUT_TIMEOUT_SECONDS * NS_PER_SECOND)

static struct flip ready_flip(const struct screen *screen) {
	return (struct flip){
		&screen->pipeline, screen->swapchain.ready.fb, screen->swapchain.ready.drawn};
}

static bool send_frame(struct kms *kms, struct screen *screen, struct problem *problem) {
	const struct pipeline *pipeline = &screen->pipeline;
	struct scanout_frame *frame = &screen->swapchain.ready;
	if (!screen->on) {
		struct pipelines others = screens_others_on(kms, screen);
		kms->dark = false;
		if (!screen->api->modeset(&kms->card, pipeline, &others, frame->fb)) {
			return problem_set(problem, PROBLEM_MISSING,
				"%s refused the mode %s (%s); choose another with --mode", pipeline->name,
				pipeline->mode.name, strerror(errno));
		}
		screen->on = true;
	}
	/* After a modeset this flips to the same buffer, for the sake of the event. */
	struct flip flip = ready_flip(screen);
	if (screen->api->flip(&kms->card, &flip, 1, kms)) {
		swapchain_sent(&screen->swapchain);
		return true;
	}
	if (!pipeline_is_filled(pipeline, frame->drawn) && screen_give_up_scaler(screen)) {
		/* The last picture stays for one more refresh. */
		screen_discard_frame(kms, screen, frame);
		return true;
	}
	return problem_set(
		problem, PROBLEM_MISSING, "cannot show a frame on %s: %s", pipeline->name, strerror(errno));
}

static int count_screens(const struct kms *kms) {
	int count = 0;
	for (int i = 0; i < SCREENS_MAX; i++) {
		count += kms->screens[i].api != NULL;
	}
	return count;
}

/* Ends the show with `problem`, unless the card has gone, which explains it. */
static void fail(struct kms *kms, const struct problem *problem) {
	if (card_is_gone(&kms->card)) {
		kms->output.impl->update(&kms->output);
	} else {
		log_error("%s", problem->text);
		output_fail(&kms->output);
	}
}

/*
 * Handles a refused frame. A display or card that is pulled out is often noticed here first, before
 * its uevent. Returns whether the frame goes on, on the other screens.
 */
static bool handle_refusal(struct kms *kms, struct screen *screen, const struct problem *problem) {
	int index = screen->index;
	bool alone = count_screens(kms) == 1;
	kms->refusals[index]++;
	if (card_is_gone(&kms->card) ||
		(alone && (!kms->wait_for_hardware || kms->refusals[index] >= REFUSALS_MAX))) {
		fail(kms, problem);
		return false;
	}
	if (!request_same(&kms->current, &kms->last_good)) {
		kms->wanted = kms->last_good;
	}
	if (alone) {
		kms_report(kms, LOG_LEVEL_WARNING, problem->text);
		kms->cadence.in_progress = false;
		screens_switch_off(kms);
		output_pause(&kms->output, OUTPUT_WAITING, "the display refused a frame");
	} else {
		screen_release(kms, screen);
		screens_publish(kms);
		screens_report(kms, index, problem);
	}
	output_update_at(&kms->output, clock_now() + REFUSAL_DELAY);
	return !alone;
}

static bool is_ready(const struct screen *screen) {
	return screen->swapchain.ready.buffer && !screen->held && !screen->swapchain.queued.buffer;
}

static bool any_flip_pending(const struct kms *kms) {
	for (int i = 0; i < SCREENS_MAX; i++) {
		if (kms->screens[i].swapchain.queued.buffer) {
			return true;
		}
	}
	return false;
}

/* Sends the ready screens' frames in one commit. If that is refused, they all stay ready. */
static void send_together(struct kms *kms) {
	struct screen *screens[SCREENS_MAX];
	struct flip flips[SCREENS_MAX];
	int count = 0;
	for (struct screen *screen = kms->screens; screen < kms->screens + SCREENS_MAX; screen++) {
		if (is_ready(screen) && screen->on && screen->api == kms->api) {
			screens[count] = screen;
			flips[count++] = ready_flip(screen);
		}
	}
	if (count > 1 && kms->api->flip(&kms->card, flips, count, kms)) {
		for (int i = 0; i < count; i++) {
			swapchain_sent(&screens[i]->swapchain);
		}
	}
}

static bool send_frames(struct kms *kms) {
	/*
	 * A driver with serial commits would queue this commit behind the pending flip, and the other
	 * screens' next commit behind that. Waiting here costs no more, and lets one commit carry every
	 * screen.
	 */
	if (kms->card.serial_commits && any_flip_pending(kms)) {
		return true;
	}
	send_together(kms);
	/* Whatever is left goes screen by screen, which shows whose fault a refusal is. */
	for (struct screen *screen = kms->screens; screen < kms->screens + SCREENS_MAX; screen++) {
		struct problem problem;
		if (is_ready(screen) && !send_frame(kms, screen, &problem) &&
			!handle_refusal(kms, screen, &problem)) {
			return false;
		}
	}
	return true;
}

/*
 * Reports a screen that is stuck, or has recovered. A stuck screen is otherwise left alone, because
 * any commit would wait seconds for its flip and hold up the other screens.
 */
static void report_progress(struct kms *kms, const struct screen *screen, int64_t now) {
	const struct flip_queue *queue = screen_queue(kms, screen);
	if (!flip_queue_has_room(queue) && now - queue->since > TIMEOUT) {
		struct problem problem;
		problem_set(&problem, PROBLEM_MISSING,
			"%s has stopped taking frames; plug it in again, and look for the cause in "
			"`journalctl -k`",
			screen->pipeline.name);
		screens_report(kms, screen->index, &problem);
	} else if (screen->swapchain.shown.buffer && kms->output.info.screens[screen->index].why[0]) {
		screens_report(kms, screen->index, NULL);
	}
}

static void end_frame(struct kms *kms, int64_t now) {
	struct output *output = &kms->output;
	screens_publish(kms);
	bool all_shown = true;
	for (struct screen *screen = kms->screens; screen < kms->screens + SCREENS_MAX; screen++) {
		if (screen->api) {
			all_shown &= screen->swapchain.shown.buffer != NULL;
			report_progress(kms, screen, now);
		}
	}
	if (kms->flipped) {
		kms->wait_for_hardware = kms->has_shown = true;
		kms->last_good = all_shown ? kms->current : kms->last_good;
		output_shown(output);
	}
	int leader = cadence_leader(&kms->cadence);
	int64_t time = kms->screens[leader].refreshed;
	/* A frame that was dropped ends with no refresh. */
	time = kms->flipped && now - time < NS_PER_SECOND ? time : now;
	if (leader != kms->pacing_slot) {
		kms->pacing_slot = leader;
		output_restart_pace(output, time);
	}
	output_schedule(output, time);
}

/*
 * Ends the frame if it is over, or sets the timer. Never call this from inside libdrm, since an
 * update may close the card.
 */
static void check_progress(struct kms *kms) {
	struct cadence *cadence = &kms->cadence;
	int64_t now = clock_now();
	if (cadence_end(cadence, now)) {
		end_frame(kms, now);
	}
	if (!cadence->in_progress) {
		sd_event_source_set_enabled(kms->flip_timer, SD_EVENT_OFF);
		if (kms->update_after_flip && !kms->output.failed) {
			kms->output.impl->update(&kms->output);
		}
		return;
	}
	int64_t hung = cadence->begun + TIMEOUT, deadline = cadence_deadline(cadence);
	if (now < hung || deadline != INT64_MAX) {
		loop_set_timer(kms->flip_timer, deadline != INT64_MAX ? deadline : hung);
		return;
	}
	struct problem problem;
	problem_set(&problem, PROBLEM_BROKEN,
		"%s has shown no frame for %d seconds, so the GPU or the display has hung; look for the "
		"cause in `journalctl -k`",
		kms->output.info.name, OUTPUT_TIMEOUT_SECONDS);
	fail(kms, &problem);
}

/* Failures are reported from here, as they are for the frames that are sent later. */
bool flip_submit(struct output *output) {
	struct kms *kms = (struct kms *)output;
	if (kms->frame_lost) {
		struct problem problem;
		problem_set(&problem, PROBLEM_BROKEN,
			"the GPU did not hand over a frame; look for the cause in `journalctl -k`");
		fail(kms, &problem);
		return true;
	}
	kms->flipped = false;
	for (int i = 0; i < SCREENS_MAX; i++) {
		kms->screens[i].held = false;
	}
	if (send_frames(kms)) {
		cadence_begin(&kms->cadence, clock_now());
		check_progress(kms);
	}
	return true;
}

static void on_events(void *data) {
	struct kms *kms = data;
	if (loop_reader_is_dead(kms->events) || !screens_read_flips(kms)) {
		struct problem problem;
		problem_set(&problem, PROBLEM_BROKEN,
			"%s has stopped answering; look for the cause in `journalctl -k`", kms->card.path);
		sd_event_source_set_enabled(kms->events, SD_EVENT_OFF);
		fail(kms, &problem);
	} else if (send_frames(kms)) {
		check_progress(kms);
	}
}

static void on_flip_timer(void *data) {
	struct kms *kms = data;
	/* If this process was stopped, the events are there and the lateness is our own. */
	screens_read_flips(kms);
	if (send_frames(kms)) {
		check_progress(kms);
	}
}

bool flip_start(struct kms *kms) {
	flip_stop(kms);
	kms->events = loop_add_reader(kms->loop, kms->card.fd, on_events, kms);
	kms->flip_timer = loop_add_timer(kms->loop, on_flip_timer, kms);
	return kms->events && kms->flip_timer;
}

void flip_stop(struct kms *kms) {
	kms->events = sd_event_source_disable_unref(kms->events);
	kms->flip_timer = sd_event_source_disable_unref(kms->flip_timer);
}
