/* A host and a port, as numbers. It opens no socket and looks no name up. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define OSC_PORT_MAX 65535
#define OSC_HOST_TEXT_MAX 46 /* INET6_ADDRSTRLEN */
/* With brackets, a colon and a port. */
#define OSC_PLACE_TEXT_MAX 56
/* An IPv4 host is kept in its IPv6-mapped form, where it starts at this byte. */
#define OSC_IPV4_AT 12

struct osc_place {
	uint8_t host[16];
	int port;
};

/* `ipv4` is four bytes, in network order. */
struct osc_place osc_place_of_ipv4(const void *ipv4, int port);
bool osc_is_ipv4(const struct osc_place *place);
bool osc_same_host(const struct osc_place *a, const struct osc_place *b);
bool osc_same_place(const struct osc_place *a, const struct osc_place *b);
bool osc_is_loopback(const struct osc_place *place);
/* Whether it is this machine or on a private network, and so out of the Internet's reach. */
bool osc_is_near(const struct osc_place *place);
/* As in "127.0.0.1:9000" or "[::1]:9000". Returns `text`. */
const char *osc_place_text(const struct osc_place *place, char text[OSC_PLACE_TEXT_MAX]);
/* The host alone, with no brackets. Returns `text`. */
const char *osc_host_text(const struct osc_place *place, char text[OSC_HOST_TEXT_MAX]);
