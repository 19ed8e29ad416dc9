/* Gives each screen its frames, one flip at a time, and begins the next frame as cadence.h says. */
#define LOG_MODULE "kms"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

#include "base/clock.h"
#include "base/loop.h"
#include "output/kms/kms.h"

#define REFUSAL_DELAY (500 * NS_PER_MS)
#define TIMEOUT (OUTPUT_TIMEOUT_SECONDS * NS_PER_SECOND)

/* It only takes note, since it runs inside libdrm, and whenever a screen is switched off. */
static void on_flip(
	int fd, unsigned sequence, unsigned seconds, unsigned microseconds, unsigned crtc, void *data) {
	(void)fd;
	(void)sequence;
	struct kms *kms = data;
	for (struct screen *screen = kms->screens; screen < kms->screens + SCREENS_MAX; screen++) {
		/* Before Linux 4.12 the event names no CRTC. */
		if (screen->swapchain.queued.buffer && (screen->route.crtc == crtc || !crtc)) {
			/* Some drivers leave the timestamp empty, or take it from another clock. */
			int64_t now = clock_now();
			int64_t time = seconds * NS_PER_SECOND + microseconds * INT64_C(1000);
			screen->refreshed = llabs(now - time) < NS_PER_SECOND ? time : now;
			swapchain_flipped(&screen->swapchain);
			lane_flipped(screen_lane(kms, screen), now);
			kms->refusals[screen->index] = 0;
			kms->flipped = true;
			return;
		}
	}
}

static bool read_events(struct kms *kms) {
	drmEventContext context = {.version = 3, .page_flip_handler2 = on_flip};
	return drmHandleEvent(kms->card.fd, &context) == 0 || errno == EAGAIN;
}

static void discard(struct kms *kms, struct screen *screen, struct frame *frame) {
	screen_lane(kms, screen)->frames -= frame->buffer != NULL;
	swapchain_discard(&screen->swapchain, frame);
}

/* The kernel has sent any event that was due by now, which must not pass for a later flip's. */
static void settle(struct kms *kms, struct screen *screen) {
	bool awaited = screen->swapchain.queued.buffer != NULL;
	screen->on = screen_lane(kms, screen)->stalled = false;
	discard(kms, screen, &screen->swapchain.ready);
	discard(kms, screen, &screen->swapchain.queued);
	if (awaited) {
		read_events(kms);
		loop_set_timer(kms->flip_timer, clock_now());
	}
}

void flip_switch_off_screen(struct kms *kms, struct screen *screen) {
	if (screen->on || screen->swapchain.queued.buffer) {
		card_switch_off_crtc(&kms->card, screen->route.crtc);
	}
	settle(kms, screen);
}

void flip_switch_off(struct kms *kms) {
	if (!kms->dark) {
		card_switch_off(&kms->card);
		kms->dark = true;
	}
	for (int i = 0; i < SCREENS_MAX; i++) {
		settle(kms, &kms->screens[i]);
	}
}

void flip_forget_signal(struct kms *kms) {
	kms->dark = false;
	for (struct screen *screen = kms->screens; screen < kms->screens + SCREENS_MAX; screen++) {
		screen->on = false;
		discard(kms, screen, &screen->swapchain.ready);
	}
}

/* After a failure with `errno`. False if that says more about the card than about its scaler. */
static bool give_up_scaler(struct screen *screen) {
	if (errno == EBUSY || errno == EACCES || errno == ENODEV) {
		return false;
	}
	log_info(
		"%s cannot enlarge the picture (%s), so the GPU does", screen->route.name, strerror(errno));
	screen->scaler_refused = true;
	return true;
}

/* A mode is set with a whole frame, which is then the buffer for the scaler's test. */
static struct screen_size size_to_draw(const struct kms *kms, struct screen *screen) {
	struct screen_size full = route_size(&screen->route);
	struct screen_size size = choose_source(full, kms->output.detail);
	const struct frame *shown = &screen->swapchain.shown;
	if (route_is_filled(&screen->route, size) || screen->scaler_refused || !screen->on ||
		!shown->buffer) {
		return full;
	}
	if (size.width != screen->scalable.width || size.height != screen->scalable.height) {
		if (!screen->api->test_scaling(&kms->card, &screen->route, shown->fb, size)) {
			give_up_scaler(screen);
			return full;
		}
		log_debug("%s can enlarge %dx%d", screen->route.name, size.width, size.height);
		screen->scalable = size;
	}
	return size;
}

static bool draw_screen(struct kms *kms, struct screen *screen) {
	struct screen_size size = size_to_draw(kms, screen);
	struct output_view view = {
		.screen = screen->index,
		.framebuffer = screen->swapchain.canvas.framebuffer,
		.width = size.width,
		.height = size.height,
		.bottom = route_gl_bottom(&screen->route, size),
	};
	if (!swapchain_begin(&screen->swapchain)) {
		return false;
	}
	kms->output.listener.draw(kms->output.listener.data, &view);
	if (!swapchain_end(&screen->swapchain, &kms->card, size)) {
		return false;
	}
	lane_give(screen_lane(kms, screen), clock_now());
	return true;
}

/* The leader goes first, so that the others' drawing does not make it miss its refresh. */
void flip_draw(struct output *output) {
	struct kms *kms = (struct kms *)output;
	int leader = cadence_leader(&kms->cadence);
	kms->frame_lost = false;
	for (int i = 0; leader >= 0 && i < SCREENS_MAX && !kms->frame_lost; i++) {
		struct screen *screen = &kms->screens[(leader + i) % SCREENS_MAX];
		if (screen->held) {
			discard(kms, screen, &screen->swapchain.ready);
		}
		screen->held =
			lane_has_room(screen_lane(kms, screen)) && swapchain_has_room(&screen->swapchain);
		if (screen->held) {
			kms->frame_lost = !draw_screen(kms, screen);
		}
	}
}

static struct flip ready_flip(const struct screen *screen) {
	return (struct flip){&screen->route, screen->swapchain.ready.fb, screen->swapchain.ready.drawn};
}

static bool send_frame(struct kms *kms, struct screen *screen, struct problem *problem) {
	const struct route *route = &screen->route;
	struct frame *frame = &screen->swapchain.ready;
	if (!screen->on) {
		struct routes spared = screens_others_on(kms, screen);
		kms->dark = false;
		if (!screen->api->modeset(&kms->card, route, &spared, frame->fb)) {
			return problem_set(problem, PROBLEM_MISSING,
				"%s refused the mode %s (%s); choose another with --mode", route->name,
				route->mode.name, strerror(errno));
		}
		screen->on = true;
	}
	/* After a modeset this flips to the same buffer, for the sake of the event. */
	struct flip flip = ready_flip(screen);
	if (screen->api->flip(&kms->card, &flip, 1, kms)) {
		swapchain_sent(&screen->swapchain);
		return true;
	}
	if (!route_is_filled(route, frame->drawn) && give_up_scaler(screen)) {
		/* The last picture stays for one more refresh. */
		discard(kms, screen, frame);
		return true;
	}
	return problem_set(
		problem, PROBLEM_MISSING, "cannot show a frame on %s: %s", route->name, strerror(errno));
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
 * A display or a card that is pulled out is often noticed here first, before its uevent. Returns
 * whether the frame goes on, on other screens.
 */
static bool look_again(struct kms *kms, struct screen *screen, const struct problem *problem) {
	int index = screen->index;
	bool alone = count_screens(kms) == 1;
	kms->refusals[index]++;
	if (card_is_gone(&kms->card) ||
		(alone && (!kms->patient || kms->refusals[index] >= REFUSALS_MAX))) {
		fail(kms, problem);
		return false;
	}
	if (!request_same(&kms->routed, &kms->proven)) {
		kms->wanted = kms->proven;
	}
	if (alone) {
		kms_report(kms, LOG_LEVEL_WARNING, problem->text);
		kms->cadence.under_way = false;
		flip_switch_off(kms);
		output_pause(&kms->output, OUTPUT_WAITING, "the display refused a frame");
	} else {
		screen_release(kms, screen);
		screens_publish(kms);
		screens_explain(kms, index, problem);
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
	 * Such a driver would only queue a commit behind that flip, and the other screens' next commit
	 * behind that one. Waiting here costs no more, and lets one commit carry every screen.
	 */
	if (kms->card.serial_commits && any_flip_pending(kms)) {
		return true;
	}
	send_together(kms);
	/* Whatever is left goes screen by screen, which shows whose fault a refusal is. */
	for (struct screen *screen = kms->screens; screen < kms->screens + SCREENS_MAX; screen++) {
		struct problem problem;
		if (is_ready(screen) && !send_frame(kms, screen, &problem) &&
			!look_again(kms, screen, &problem)) {
			return false;
		}
	}
	return true;
}

/* One that is stuck is left alone: any commit would wait seconds for its flip, and so would the
 * rest. */
static void report_progress(struct kms *kms, const struct screen *screen, int64_t now) {
	const struct lane *lane = screen_lane(kms, screen);
	if (!lane_has_room(lane) && now - lane->since > TIMEOUT) {
		struct problem problem;
		problem_set(&problem, PROBLEM_MISSING,
			"%s has stopped taking frames; plug it in again, and look for the cause in "
			"`journalctl -k`",
			screen->route.name);
		screens_explain(kms, screen->index, &problem);
	} else if (screen->swapchain.shown.buffer && kms->output.info.screens[screen->index].why[0]) {
		screens_explain(kms, screen->index, NULL);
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
		kms->patient = kms->has_shown = true;
		kms->proven = all_shown ? kms->routed : kms->proven;
		output_shown(output);
	}
	int leader = cadence_leader(&kms->cadence);
	int64_t time = kms->screens[leader].refreshed;
	/* A frame that was dropped ends with no refresh. */
	time = kms->flipped && now - time < NS_PER_SECOND ? time : now;
	if (leader != kms->pacing) {
		kms->pacing = leader;
		output_restart_pace(output, time);
	}
	output_schedule(output, time);
}

/* Acts on whatever has flipped. Never from inside libdrm, since an update may close the card. */
static void carry_on(struct kms *kms) {
	struct cadence *cadence = &kms->cadence;
	int64_t now = clock_now();
	if (cadence_end(cadence, now)) {
		end_frame(kms, now);
	}
	if (!cadence->under_way) {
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
		carry_on(kms);
	}
	return true;
}

static int on_events(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)fd;
	struct kms *kms = data;
	if ((events & (EPOLLERR | EPOLLHUP)) || !read_events(kms)) {
		struct problem problem;
		problem_set(&problem, PROBLEM_BROKEN,
			"%s has stopped answering; look for the cause in `journalctl -k`", kms->card.path);
		sd_event_source_set_enabled(source, SD_EVENT_OFF);
		fail(kms, &problem);
	} else if (send_frames(kms)) {
		carry_on(kms);
	}
	return 0;
}

static int on_flip_timer(sd_event_source *source, uint64_t time, void *data) {
	(void)source;
	(void)time;
	struct kms *kms = data;
	/* If this process was stopped, the events are there and the lateness is our own. */
	read_events(kms);
	if (send_frames(kms)) {
		carry_on(kms);
	}
	return 0;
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
