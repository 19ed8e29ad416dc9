/* The `osc` group, and the network addresses that it names. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define OSC_PORT_MAX 65535
#define OSC_SEND_MAX 4
/* With brackets, a colon and a port. */
#define OSC_PLACE_TEXT_MAX 56
/* An IPv4 host is kept in its IPv6-mapped form, where it starts at this byte. */
#define OSC_IPV4_AT 12

struct osc_place {
	uint8_t host[16];
	int port;
};

struct osc_config {
	struct osc_place listen; /* its port is 0 when OSC is off */
	struct osc_place send[OSC_SEND_MAX];
	int send_count;
};

/* `ipv4` is four bytes, in network order. */
struct osc_place osc_place_of_ipv4(const void *ipv4, int port);
bool osc_is_ipv4(const struct osc_place *place);
bool osc_same_host(const struct osc_place *a, const struct osc_place *b);
bool osc_same_place(const struct osc_place *a, const struct osc_place *b);
/* Whether it is this machine or on a private network, and so out of the Internet's reach. */
bool osc_is_near(const struct osc_place *place);
/* As in "127.0.0.1:9000" or "[::1]:9000". Returns `text`. */
const char *osc_place_text(const struct osc_place *place, char text[OSC_PLACE_TEXT_MAX]);
