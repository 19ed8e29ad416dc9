/* The output on a bare display: one frame in flight, and the next begun when its flip completes. */
#define LOG_MODULE "kms"
#include <stdio.h>
#include <stdlib.h>
#include <xf86drm.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/loop.h"
#include "base/maths.h"
#include "output/backend.h"
#include "output/console.h"
#include "output/kms/surface.h"

struct kms {
	struct output output;
	struct card card;
	struct surface surface;
	const struct kms_api *api;
	sd_event_source *events, *flip_timeout;
	bool in_front; /* our console has the screen */
	bool mode_set; /* since it last came to the front */
};

static bool kms_submit(struct output *output) {
	struct kms *kms = (struct kms *)output;
	uint32_t fb = surface_queue(&kms->surface);
	if (!fb) {
		log_error("the GPU did not hand over a frame; look for the cause in `journalctl -k`");
		return false;
	}
	if (!kms->mode_set && !kms->api->modeset(&kms->card, fb)) {
		log_errno("%s refused the mode %s; choose another with --mode", kms->card.connector_name,
			kms->card.mode.name);
		return false;
	}
	kms->mode_set = true;
	/* After a modeset this flips to the same buffer, for the sake of the event. */
	if (!kms->api->flip(&kms->card, fb, kms)) {
		log_errno("cannot show a frame on %s", kms->card.connector_name);
		return false;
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
	output_shown(&kms->output);
	if (!kms->in_front) {
		return;
	}
	/* Some drivers leave the timestamp empty, or take it from another clock. */
	int64_t now = clock_now();
	int64_t time = seconds * NS_PER_SECOND + microseconds * INT64_C(1000);
	output_schedule(&kms->output, llabs(now - time) < NS_PER_SECOND ? time : now);
}

static bool read_events(struct kms *kms) {
	drmEventContext context = {.version = 2, .page_flip_handler = on_flip};
	return drmHandleEvent(kms->card.fd, &context) == 0 || errno == EAGAIN;
}

static int on_events(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)fd;
	struct kms *kms = data;
	if ((events & (EPOLLERR | EPOLLHUP)) || !read_events(kms)) {
		log_error("%s has gone away", kms->card.path);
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
	if (kms->surface.queued) {
		log_error("%s has shown no frame for %d seconds, so the GPU or the display has hung; look "
				  "for the cause in `journalctl -k`",
			kms->card.connector_name, OUTPUT_TIMEOUT_SECONDS);
		output_fail(&kms->output);
	}
	return 0;
}

static void on_leave(void *data) {
	struct kms *kms = data;
	if (kms->in_front) {
		kms->in_front = false;
		kms->mode_set = false;
		card_drop_master(&kms->card);
		output_pause(&kms->output, OUTPUT_OTHER_CONSOLE, NULL);
	}
}

static void on_enter(void *data) {
	struct kms *kms = data;
	if (kms->in_front) {
		return;
	}
	if (!card_take_master(&kms->card)) {
		output_fail(&kms->output);
		return;
	}
	kms->in_front = true;
	output_pause(&kms->output, OUTPUT_PLAYING, NULL);
}

/* Not before now: a player that keeps failing to load must not keep stealing the screen. */
static void kms_start(struct output *output) {
	struct kms *kms = (struct kms *)output;
	if (output_attach(output) &&
		(!output->info.console || console_bring_forward(output->info.console))) {
		on_enter(kms);
	}
}

static void kms_destroy(struct output *output) {
	struct kms *kms = (struct kms *)output;
	sd_event_source_disable_unref(kms->events);
	sd_event_source_disable_unref(kms->flip_timeout);
	surface_finish(&kms->surface);
	card_finish(&kms->card);
	/* Last, because the kernel puts its text back only on a card that has no master. */
	console_destroy(output->info.console);
	output_finish(output);
	free(kms);
}

static const struct output_impl kms_impl = {
	.update = kms_start,
	.submit = kms_submit,
	.destroy = kms_destroy,
};

static bool choose_api(struct kms *kms) {
	const struct kms_api *const apis[] = {&kms_atomic, &kms_legacy};
	for (size_t i = 0; i < COUNT_OF(apis); i++) {
		if (apis[i]->enable(&kms->card) && surface_allocate(&kms->surface, &kms->card, apis[i])) {
			kms->api = apis[i];
			return true;
		}
	}
	log_error("%s cannot show any %s buffer that the GPU draws; choose a smaller mode with --mode, "
			  "and see what was tried with --verbose",
		kms->card.path, kms->card.mode.name);
	return false;
}

static bool kms_init(struct kms *kms, sd_event *loop, const struct display_config *config) {
	if (!card_init(&kms->card, config) || !output_init(&kms->output, &kms_impl, loop)) {
		return false;
	}
	struct output_info *info = &kms->output.info;
	info->console = console_create(
		loop, (struct console_listener){.leave = on_leave, .enter = on_enter, .data = kms});
	if (!surface_init(&kms->surface, &kms->card) || !choose_api(kms)) {
		return false;
	}
	info->gpu = kms->surface.gpu;
	info->width = kms->card.mode.hdisplay;
	info->height = kms->card.mode.vdisplay;
	info->period = seconds_to_ns(1 / mode_refresh(&kms->card.mode));
	info->on_screen = true;
	snprintf(info->name, sizeof(info->name), "%s", kms->card.connector_name);

	kms->events = loop_add_reader(loop, kms->card.fd, on_events, kms);
	kms->flip_timeout = loop_add_timer(loop, on_flip_timeout, kms);
	return kms->events && kms->flip_timeout;
}

struct output *output_create_kms(
	sd_event *loop, const struct display_config *config, bool patient) {
	(void)patient;
	struct kms *kms = calloc(1, sizeof(*kms));
	if (!kms) {
		log_errno("cannot create the output");
		return NULL;
	}
	if (!kms_init(kms, loop, config)) {
		kms_destroy(&kms->output);
		return NULL;
	}
	return &kms->output;
}
