/*
 * OSC's UDP socket. liblo's own listens on every network whatever it is asked, and looks names up.
 * This one never blocks, and under a flood it reads for only a part of the loop's time.
 */
#pragma once

#include <systemd/sd-event.h>

#include "base/net_address.h"
#include "input/osc/packet.h"

struct osc_socket;

/* Sets errno and returns NULL if it cannot listen there. */
struct osc_socket *osc_socket_create(
	sd_event *loop, const struct net_address *place, struct osc_reader reader);
/* Takes NULL. */
void osc_socket_destroy(struct osc_socket *osc);

/* Where the message that the reader is being given came from. */
const struct net_address *osc_socket_sender(const struct osc_socket *osc);
/* Whether what is sent there would come back in. */
bool osc_socket_is_at(const struct osc_socket *osc, const struct net_address *place);

/* As with any datagram, it may be lost. */
void osc_socket_send(
	struct osc_socket *osc, const struct net_address *to, const struct osc_message *message);
