/*
 * The OSC server. It listens where the playlist says, turns messages into commands, and passes
 * questions and subscriptions to live/osc/feedback.h.
 */
#pragma once

#include <jansson.h>

#include "live/osc/feedback.h"

/* Only server.c uses the members. */
struct osc_server {
	sd_event *loop;
	struct control *control;
	const struct state_feed *feed;
	struct osc_config config;

	struct osc_socket *socket; /* NULL unless the server is listening */
	struct osc_feedback feedback;
	sd_event_source *retry_timer;
	int error; /* the errno with which listening failed, or 0 */
	uint64_t received, ignored;
	int64_t warned_at;
};

/* It does not listen until it is configured. Logs why and returns false on failure. */
bool osc_server_init(struct osc_server *server, sd_event *loop, struct control *control,
	const struct state_feed *feed);
/* Safe if `server` is all zeros. */
void osc_server_finish(struct osc_server *server);

/* Applies the playlist's `osc` section. If the port cannot be opened, the server keeps trying. */
void osc_server_configure(struct osc_server *server, const struct osc_config *config);

/* The `osc` member of `ctl status`. */
json_t *osc_server_json(const struct osc_server *server);
