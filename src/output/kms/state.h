/*
 * The state that the parts of the KMS output share. kms.c decides when to play, wait or sleep;
 * connect.c finds the card; plan.c finds a pipeline for each display; plan_apply.c switches to
 * those; draw.c and flip.c show frames on them.
 */
#pragma once

#include "base/log.h"
#include "output/backend.h"
#include "output/kms/cadence.h"
#include "output/kms/request.h"
#include "output/kms/swapchain.h"

/* A display that refuses this many frames in a row will not take the next either. */
#define REFUSALS_MAX 4

/* A slot for a display that has a pipeline and buffers. An empty slot is all zeros. */
struct screen {
	int index; /* in the request */
	struct pipeline pipeline;
	struct swapchain swapchain;
	const struct kms_api *api;
	bool on; /* the mode is set, so a flip is enough */
	bool held; /* its ready frame has not been submitted yet */
	int64_t refreshed; /* the time of its last flip, by the driver */
	struct screen_size scalable; /* the last size that its scaler passed the test for */
	bool scaler_refused;
};

struct kms {
	struct output output;
	sd_event *loop;
	struct hotplug *hotplug;
	struct log_filter log_filter;
	bool wait_for_hardware, has_shown;
	bool asked_for_console; /* which it does only once */
	bool away; /* another console has the screen */

	struct display_request wanted;
	struct display_request current; /* the request that the screens were set up for */
	struct display_request last_good; /* the last that showed a frame; at first, `wanted` */

	struct card card;
	struct kms_context context; /* zeroed until the card has had a display */
	const struct kms_api *api; /* the last that accepted a pipeline on this card */
	bool dark; /* the card is known to send no signal at all */
	/* A screen keeps its slot, and that slot's flip queue, however the request is reordered. */
	struct screen screens[SCREENS_MAX];
	struct cadence cadence;
	int pacing_slot; /* the slot whose refreshes the pacer last followed, or -1 */

	sd_event_source *events, *flip_timer;
	bool update_after_flip;
	bool flipped; /* some screen has flipped since the frame began */
	bool frame_lost; /* the GPU did not deliver the frame */
	int refusals[SCREENS_MAX]; /* frames refused in a row, by index in the request */
};

/* The flip queue of the screen's slot. */
struct flip_queue *screen_queue(struct kms *kms, const struct screen *screen);

/* Logs `text`, unless that would repeat the last message or add to a flood. */
void kms_report(struct kms *kms, enum log_level level, const char *text);
