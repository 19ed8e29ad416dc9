/* One frame in flight, and the next begun when its flip completes. */
#define LOG_MODULE "kms"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

#include "base/clock.h"
#include "base/loop.h"
#include "output/kms/kms.h"

/* A card that refuses this many frames in a row, with a display on it, needs a fresh start. */
#define REFUSALS_MAX 4
#define REFUSAL_DELAY (500 * NS_PER_MS)

void flip_switch_off(struct kms *kms) {
	if (kms->signal != SIGNAL_OFF) {
		card_switch_off(&kms->card);
		kms->signal = SIGNAL_OFF;
	}
}

/* A display or a card that is pulled out is often noticed here first, before its uevent. */
static bool look_again(struct kms *kms, const struct problem *problem) {
	surface_discard(&kms->surface);
	if (card_is_gone(&kms->card)) {
		kms->output.impl->update(&kms->output);
		return true;
	}
	if (problem->kind == PROBLEM_BROKEN || !kms->patient || ++kms->refusals >= REFUSALS_MAX) {
		log_error("%s", problem->text);
		return false;
	}
	kms_report(kms, LOG_LEVEL_WARNING, problem->text);
	kms->signal = SIGNAL_UNKNOWN;
	flip_switch_off(kms);
	if (!request_same(&kms->routed, &kms->proven)) {
		kms->wanted = kms->proven;
	}
	output_pause(&kms->output, OUTPUT_WAITING, "the display refused a frame");
	output_update_at(&kms->output, clock_now() + REFUSAL_DELAY);
	return true;
}

static bool send_frame(struct kms *kms, struct problem *problem) {
	const struct card *card = &kms->card;
	uint32_t fb = surface_queue(&kms->surface, card);
	if (!fb) {
		return problem_set(problem, PROBLEM_BROKEN,
			"the GPU did not hand over a frame; look for the cause in `journalctl -k`");
	}
	if (kms->signal != SIGNAL_ON && !kms->api->modeset(card, fb)) {
		return problem_set(problem, PROBLEM_MISSING,
			"%s refused the mode %s (%s); choose another with --mode", card->connector_name,
			card->mode.name, strerror(errno));
	}
	kms->signal = SIGNAL_ON;
	/* After a modeset this flips to the same buffer, for the sake of the event. */
	return kms->api->flip(card, fb, kms) ||
		problem_set(problem, PROBLEM_MISSING, "cannot show a frame on %s: %s", card->connector_name,
			strerror(errno));
}

bool flip_submit(struct output *output) {
	struct kms *kms = (struct kms *)output;
	struct problem problem;
	if (!send_frame(kms, &problem)) {
		return look_again(kms, &problem);
	}
	loop_set_timer(kms->flip_timeout, clock_now() + OUTPUT_TIMEOUT_SECONDS * NS_PER_SECOND);
	return true;
}

static void on_flip(
	int fd, unsigned sequence, unsigned seconds, unsigned microseconds, void *data) {
	(void)fd;
	(void)sequence;
	struct kms *kms = data;
	sd_event_source_set_enabled(kms->flip_timeout, SD_EVENT_OFF);
	surface_flipped(&kms->surface);
	kms->patient = kms->has_shown = true;
	kms->proven = kms->routed;
	kms->refusals = 0;
	output_shown(&kms->output);

	/* Some drivers leave the timestamp empty, or take it from another clock. */
	int64_t now = clock_now();
	int64_t time = seconds * NS_PER_SECOND + microseconds * INT64_C(1000);
	output_schedule(&kms->output, llabs(now - time) < NS_PER_SECOND ? time : now);
}

static bool read_events(struct kms *kms) {
	drmEventContext context = {.version = 2, .page_flip_handler = on_flip};
	return drmHandleEvent(kms->card.fd, &context) == 0 || errno == EAGAIN;
}

/* Not from on_flip, since an update may close the card that libdrm is still reading. */
static void update_if_due(struct kms *kms) {
	if (kms->update_after_flip && !kms->surface.queued && !kms->output.failed) {
		kms->output.impl->update(&kms->output);
	}
}

static int on_events(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)fd;
	struct kms *kms = data;
	if (!(events & (EPOLLERR | EPOLLHUP)) && read_events(kms)) {
		update_if_due(kms);
	} else if (card_is_gone(&kms->card)) {
		kms->output.impl->update(&kms->output);
	} else {
		log_error(
			"%s has stopped answering; look for the cause in `journalctl -k`", kms->card.path);
		sd_event_source_set_enabled(source, SD_EVENT_OFF);
		output_fail(&kms->output);
	}
	return 0;
}

static int on_flip_timeout(sd_event_source *source, uint64_t time, void *data) {
	(void)source;
	(void)time;
	struct kms *kms = data;
	/* If this process was stopped, the event is there and the lateness is our own. */
	read_events(kms);
	if (!kms->surface.queued) {
		update_if_due(kms);
	} else if (card_is_gone(&kms->card)) {
		kms->output.impl->update(&kms->output);
	} else {
		log_error("%s has shown no frame for %d seconds, so the GPU or the display has hung; look "
				  "for the cause in `journalctl -k`",
			kms->card.connector_name, OUTPUT_TIMEOUT_SECONDS);
		output_fail(&kms->output);
	}
	return 0;
}

bool flip_start(struct kms *kms) {
	flip_stop(kms);
	kms->events = loop_add_reader(kms->loop, kms->card.fd, on_events, kms);
	kms->flip_timeout = loop_add_timer(kms->loop, on_flip_timeout, kms);
	return kms->events && kms->flip_timeout;
}

void flip_stop(struct kms *kms) {
	kms->events = sd_event_source_disable_unref(kms->events);
	kms->flip_timeout = sd_event_source_disable_unref(kms->flip_timeout);
}
