/*
 * Sends state over OSC: to the playlist's `send` addresses, to clients that subscribe, and in
 * answer to questions. A datagram's sender can be forged, so only private networks are answered,
 * and all subscribers share one rate limit.
 */
#pragma once

#include "input/osc/socket.h"
#include "live/state_feed.h"

struct osc_feedback;

/* The arguments must outlive it. Returns NULL on failure. */
struct osc_feedback *osc_feedback_create(
	sd_event *loop, struct osc_socket *socket, const struct state_feed *feed);
/* Takes NULL. */
void osc_feedback_destroy(struct osc_feedback *feedback);

/* Sends to the `send` addresses of this config from now on. */
void osc_feedback_configure(struct osc_feedback *feedback, const struct osc_config *config);

/*
 * Returns whether the message that has just arrived is a question or a subscription. If so, it has
 * been answered, or else `refusal` has been set to the reason. `name` is as in live/osc/address.h.
 */
bool osc_feedback_answer(struct osc_feedback *feedback, const char *name,
	const struct osc_message *message, const char **refusal);
/* Call when the message that has just arrived has moved `target`, so that it is not echoed. */
void osc_feedback_note_move(struct osc_feedback *feedback, const struct target_ref *target);
