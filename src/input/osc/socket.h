/*
 * The UDP socket for OSC. liblo's server is not used, because it listens on every network whatever
 * it is asked, and looks names up. This socket never blocks, and under a flood it reads for only a
 * part of the loop's time.
 */
#pragma once

#include <systemd/sd-event.h>

#include "base/net_address.h"
#include "input/osc/packet.h"

struct osc_socket;

/* Sets errno and returns NULL if it cannot listen there. */
struct osc_socket *osc_socket_create(
	sd_event *loop, const struct net_address *address, struct osc_reader reader);
/* Takes NULL. */
void osc_socket_destroy(struct osc_socket *osc);

/* The sender of the message that the reader is being given. */
const struct net_address *osc_socket_sender(const struct osc_socket *osc);
/* Whether a message sent to `address` would arrive back at this socket. */
bool osc_socket_is_at(const struct osc_socket *osc, const struct net_address *address);

/* Like any datagram, the message may be lost. */
void osc_socket_send(
	struct osc_socket *osc, const struct net_address *to, const struct osc_message *message);
