/* A numeric IP address and port. Nothing here opens a socket or looks up a name. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define NET_PORT_MAX 65535
#define NET_HOST_TEXT_MAX 46 /* INET6_ADDRSTRLEN */
/* With brackets, a colon and a port. */
#define NET_ADDRESS_TEXT_MAX 56
/* An IPv4 host is kept in its IPv6-mapped form, where it starts at this byte. */
#define NET_IPV4_OFFSET 12

struct net_address {
	uint8_t host[16];
	int port;
};

/* `ipv4` is four bytes, in network order. */
struct net_address net_address_from_ipv4(const void *ipv4, int port);
bool net_is_ipv4(const struct net_address *address);
bool net_same_host(const struct net_address *a, const struct net_address *b);
bool net_same_address(const struct net_address *a, const struct net_address *b);
bool net_is_loopback(const struct net_address *address);
/* Whether it is this machine or on a private network, and so out of the Internet's reach. */
bool net_is_private(const struct net_address *address);
/* As in "127.0.0.1:9000" or "[::1]:9000". Returns `text`. */
const char *net_address_text(const struct net_address *address, char text[NET_ADDRESS_TEXT_MAX]);
/* The host alone, with no brackets. Returns `text`. */
const char *net_host_text(const struct net_address *address, char text[NET_HOST_TEXT_MAX]);
