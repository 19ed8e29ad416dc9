/*
 * The OSC server. It listens where the playlist says, turns messages into commands, and passes
 * questions and subscriptions to live/osc/feedback.h.
 */
#pragma once

#include <jansson.h>

#include "live/state_feed.h"

struct osc_server;

/* It does not listen until it is configured. Logs why and returns NULL on failure. */
struct osc_server *osc_server_create(
	sd_event *loop, struct control *control, const struct state_feed *feed);
/* Takes NULL. */
void osc_server_destroy(struct osc_server *server);

/* Applies the playlist's `osc` section. If the port cannot be opened, the server keeps trying. */
void osc_server_configure(struct osc_server *server, const struct osc_config *config);

/* The `osc` member of `ctl status`. */
json_t *osc_server_json(const struct osc_server *server);
