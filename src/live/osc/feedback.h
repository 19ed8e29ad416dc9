/*
 * Sends state over OSC: to the playlist's `send` addresses, to clients that subscribe, and in
 * answer to questions. A datagram's sender can be forged, so only private networks are answered,
 * and all subscribers share one rate limit.
 */
#pragma once

#include "input/osc/socket.h"
#include "live/osc/properties.h"

/* Subscribers other than the playlist's `send` addresses. */
#define OSC_CLIENTS_MAX 8

struct osc_subscriber {
	struct net_address address; /* the port is 0 if the slot is free */
	int64_t expires; /* INT64_MAX for a `send` address */
	int unchecked; /* properties left of a full update, which is completed even after `expires` */
	int cursor; /* the next property to check */
	uint64_t sent[OSC_PROPERTY_COUNT]; /* the hash of each property as it was last sent */
};

/* Only feedback.c uses the members. */
struct osc_feedback {
	struct osc_socket *socket;
	const struct state_feed *feed;
	sd_event_source *timer;
	bool timer_running;
	struct osc_subscriber subscribers[OSC_SEND_MAX + OSC_CLIENTS_MAX]; /* `send` comes first */
	struct osc_property properties[OSC_PROPERTY_COUNT];
	struct {
		struct target_ref target;
		struct net_address sender;
		int64_t time;
	} last_move;
};

/* The arguments must outlive it. Returns false on failure. */
bool osc_feedback_init(struct osc_feedback *feedback, sd_event *loop, struct osc_socket *socket,
	const struct state_feed *feed);
/* Safe if `feedback` is all zeros, or already finished. */
void osc_feedback_finish(struct osc_feedback *feedback);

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
