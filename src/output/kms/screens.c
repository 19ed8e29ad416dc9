#define LOG_MODULE "kms"
#include "output/kms/screens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

#include "base/clock.h"
#include "base/loop.h"

/* This only records the flip, since it runs inside libdrm, even while a screen is switched off. */
static void on_flip(
	int fd, unsigned sequence, unsigned seconds, unsigned microseconds, unsigned crtc, void *data) {
	(void)fd;
	(void)sequence;
	struct kms *kms = data;
	for (struct screen *screen = kms->screens; screen < kms->screens + SCREENS_MAX; screen++) {
		if (screen->swapchain.queued.buffer && screen->pipeline.crtc == crtc) {
			/* Some drivers leave the timestamp empty, or take it from another clock. */
			int64_t now = clock_now();
			int64_t time = seconds * NS_PER_SECOND + microseconds * INT64_C(1000);
			screen->refreshed = llabs(now - time) < NS_PER_SECOND ? time : now;
			swapchain_flipped(&screen->swapchain);
			flip_queue_pop(screen_queue(kms, screen), now);
			kms->refusals[screen->index] = 0;
			kms->flipped = true;
			return;
		}
	}
}

bool screens_read_flips(struct kms *kms) {
	drmEventContext context = {.version = 3, .page_flip_handler2 = on_flip};
	return drmHandleEvent(kms->card.fd, &context) == 0 || errno == EAGAIN;
}

void screen_discard_frame(struct kms *kms, struct screen *screen, struct scanout_frame *frame) {
	screen_queue(kms, screen)->frames -= frame->buffer != NULL;
	swapchain_discard(&screen->swapchain, frame);
}

/*
 * Forgets the frames of a screen that was switched off. Their event, which the kernel has sent by
 * now, is read here so that it is not taken for a later flip's.
 */
static void drop_pending_frames(struct kms *kms, struct screen *screen) {
	bool awaited = screen->swapchain.queued.buffer != NULL;
	screen->on = screen_queue(kms, screen)->stalled = false;
	screen_discard_frame(kms, screen, &screen->swapchain.ready);
	screen_discard_frame(kms, screen, &screen->swapchain.queued);
	if (awaited) {
		screens_read_flips(kms);
		loop_set_timer(kms->flip_timer, clock_now());
	}
}

void screen_switch_off(struct kms *kms, struct screen *screen) {
	if (screen->on || screen->swapchain.queued.buffer) {
		card_switch_off_crtc(&kms->card, screen->pipeline.crtc);
	}
	drop_pending_frames(kms, screen);
}

void screens_switch_off(struct kms *kms) {
	if (!kms->dark) {
		card_switch_off(&kms->card);
		kms->dark = true;
	}
	for (int i = 0; i < SCREENS_MAX; i++) {
		drop_pending_frames(kms, &kms->screens[i]);
	}
}

void screens_forget_signal(struct kms *kms) {
	kms->dark = false;
	for (struct screen *screen = kms->screens; screen < kms->screens + SCREENS_MAX; screen++) {
		screen->on = false;
		screen_discard_frame(kms, screen, &screen->swapchain.ready);
	}
}

bool screen_give_up_scaler(struct screen *screen) {
	if (errno == EBUSY || errno == EACCES || errno == ENODEV) {
		return false;
	}
	log_info("%s cannot enlarge the picture (%s), so the GPU does", screen->pipeline.name,
		strerror(errno));
	screen->scaler_refused = true;
	return true;
}

struct pipelines screens_others_on(const struct kms *kms, const struct screen *screen) {
	struct pipelines pipelines = {0};
	for (const struct screen *other = kms->screens; other < kms->screens + SCREENS_MAX; other++) {
		if (other != screen && other->on) {
			pipelines.items[pipelines.count++] = &other->pipeline;
		}
	}
	return pipelines;
}

void screen_release(struct kms *kms, struct screen *screen) {
	/* Switch it off, because the kernel would skip a modeset to the same mode on a new display. */
	screen_switch_off(kms, screen);
	swapchain_finish(&screen->swapchain);
	*screen_queue(kms, screen) = (struct flip_queue){0};
	if (kms->pacing_slot == screen - kms->screens) {
		kms->pacing_slot = -1;
	}
	*screen = (struct screen){0};
}

void screens_publish(struct kms *kms) {
	struct output_info *info = &kms->output.info;
	for (int i = 0; i < SCREENS_MAX; i++) {
		info->screens[i].size = info->screens[i].drawn = (struct screen_size){0};
	}
	int leader = cadence_leader(&kms->cadence);
	info->scales = true;
	for (int i = 0; i < SCREENS_MAX; i++) {
		const struct screen *screen = &kms->screens[i];
		if (!screen->api) {
			continue;
		}
		struct output_screen *published = &info->screens[screen->index];
		published->size = pipeline_size(&screen->pipeline);
		published->drawn =
			screen->swapchain.shown.buffer ? screen->swapchain.shown.drawn : published->size;
		info->scales &= !screen->scaler_refused;
		published->orientation = screen->pipeline.orientation;
		published->period = kms->cadence.queues[i].period;
		memcpy(published->name, screen->pipeline.name, sizeof(published->name));
		if (i == leader) {
			info->width = published->size.width;
			info->height = published->size.height;
			info->period = published->period;
			memcpy(info->name, published->name, sizeof(info->name));
		}
	}
}

/*
 * Each screen remembers its own message: the log filter holds only one, and two dark screens would
 * take turns in it.
 */
void screens_report(struct kms *kms, int index, const struct problem *problem) {
	struct output_screen *published = &kms->output.info.screens[index];
	char why[sizeof(published->why)] = "", text[PROBLEM_TEXT_MAX + 32];
	if (problem) {
		problem_summarise(problem, why, sizeof(why));
		snprintf(text, sizeof(text), "going on without one screen: %s", problem->text);
	} else {
		snprintf(text, sizeof(text), "the picture is on %s", published->name);
	}
	if (strcmp(why, published->why) != 0) {
		memcpy(published->why, why, sizeof(why));
		kms_report(kms, problem ? LOG_LEVEL_WARNING : LOG_LEVEL_INFO, text);
	}
}
