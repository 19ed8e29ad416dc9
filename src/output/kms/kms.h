/*
 * What the three parts of the KMS output share: kms.c decides when to play, wait or sleep,
 * connect.c finds the display, and flip.c shows frames on it.
 */
#pragma once

#include "base/log.h"
#include "output/backend.h"
#include "output/kms/request.h"
#include "output/kms/surface.h"

/* What the card is sending. */
enum signal_state {
	SIGNAL_UNKNOWN, /* whatever another program left, or a mode of ours that is out of date */
	SIGNAL_OFF,
	SIGNAL_ON, /* our route is set, so a flip is enough */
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
	struct request routed; /* the one that the card's route answers */
	struct request proven; /* the last that put a frame on a screen; at first, `wanted` */

	struct card card;
	struct surface surface; /* zeroed until the card has had a display */
	const struct kms_api *api;
	enum signal_state signal;

	sd_event_source *events, *flip_timeout;
	bool update_after_flip;
	int refusals; /* frames in a row that the card would not take */
};

/*
 * Becomes master of the best display's card. With no display it returns false, and holds the
 * likeliest card if it can, so that the kernel's console does not light what is plugged in.
 */
bool connect_card(struct kms *kms, struct problem *problem);

/*
 * Goes on from there until a frame can be drawn, detaching the listener if it must. What is wanted
 * gives way to what last worked. No flip may be under way.
 */
bool connect_display(struct kms *kms, struct problem *problem);

/* Detaches, and lets go of the context and the card. */
void connect_close(struct kms *kms);

/* Listens for flips on the card, and stops. The first logs why and returns false if it cannot. */
bool flip_start(struct kms *kms);
void flip_stop(struct kms *kms);

bool flip_submit(struct output *output);

/* Stops the signal, so that the next frame sets the mode from scratch. */
void flip_switch_off(struct kms *kms);

/* Logs `text`, unless that would repeat the last message or add to a flood. */
void kms_report(struct kms *kms, enum log_level level, const char *text);
