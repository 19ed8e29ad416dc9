/*
 * What the parts of the KMS output share: kms.c decides when to play, wait or sleep, connect.c
 * finds the card, plan.c the way to each display, screens.c takes that up, and flip.c shows frames.
 */
#pragma once

#include "base/log.h"
#include "output/backend.h"
#include "output/kms/cadence.h"
#include "output/kms/request.h"
#include "output/kms/swapchain.h"

/* A display that refuses this many frames in a row will not take the next either. */
#define REFUSALS_MAX 4

/* A display that has a route and buffers. All zeros if this place holds none. */
struct screen {
	int index; /* in the request */
	struct route route;
	struct swapchain swapchain;
	const struct kms_api *api;
	bool on; /* our route is set, so a flip is enough */
	bool held; /* its ready frame has not been submitted yet */
	int64_t refreshed; /* the time of its last flip, by the driver */
	struct screen_size scalable; /* the last size that its scaler passed the test for */
	bool scaler_refused;
};

struct kms {
	struct output output;
	sd_event *loop;
	struct hotplug *hotplug;
	struct news news;
	bool patient, has_shown;
	bool came_forward; /* it has asked for its console, which it does only once */
	bool away; /* another console has the screen */

	struct request wanted;
	struct request routed; /* the one that the screens answer */
	struct request proven; /* the last that put a frame on its screens; at first, `wanted` */

	struct card card;
	struct surface surface; /* zeroed until the card has had a display */
	const struct kms_api *api; /* the last that took a route on this card */
	bool dark; /* the card is known to send no signal at all */
	/* Each keeps its place, and the lane of that number, however the request is reordered. */
	struct screen screens[SCREENS_MAX];
	struct cadence cadence;
	int pacing; /* the place whose refreshes the pacer last followed, or -1 */

	sd_event_source *events, *flip_timer;
	bool update_after_flip;
	bool flipped; /* some screen has, since the frame began */
	bool frame_lost; /* the GPU did not hand it over */
	int refusals[SCREENS_MAX]; /* frames in a row that were not taken, by index in the request */
};

/*
 * Becomes master of the best display's card. With no display it returns false, and holds the
 * likeliest card if it can, so that the kernel's console does not light what is plugged in.
 */
bool connect_card(struct kms *kms, struct problem *problem);

/*
 * Goes on from there until a frame can be drawn, detaching the listener if it must. What is wanted
 * gives way to what last worked. No frame may be under way.
 */
bool connect_display(struct kms *kms, struct problem *problem);

/* Detaches, and lets go of the context and the card. */
void connect_close(struct kms *kms);

/* The routes that are set, but for that of `screen`. */
struct routes screens_others_on(const struct kms *kms, const struct screen *screen);
struct lane *screen_lane(struct kms *kms, const struct screen *screen);
/* Frees its place, and stops its signal. */
void screen_release(struct kms *kms, struct screen *screen);
/* Brings output_info's screens into line with the places. */
void screens_publish(struct kms *kms);
/* Why screen `index` shows nothing, or NULL once it does. Logs each change. */
void screens_explain(struct kms *kms, int index, const struct problem *problem);

/* Listens for flips on the card, and stops. The first logs why and returns false if it cannot. */
bool flip_start(struct kms *kms);
void flip_stop(struct kms *kms);

void flip_draw(struct output *output);
bool flip_submit(struct output *output);

/* Each makes the next frame set the mode from scratch. The first two stop the signal, and block. */
void flip_switch_off(struct kms *kms);
void flip_switch_off_screen(struct kms *kms, struct screen *screen);
void flip_forget_signal(struct kms *kms);

/* Logs `text`, unless that would repeat the last message or add to a flood. */
void kms_report(struct kms *kms, enum log_level level, const char *text);
