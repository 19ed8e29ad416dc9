#include "base/net_address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"

struct net_address net_address_from_ipv4(const void *ipv4, int port) {
	struct net_address place = {{[NET_IPV4_OFFSET - 2] = 0xff, 0xff}, port};
	memcpy(place.host + NET_IPV4_OFFSET, ipv4, sizeof(struct in_addr));
	return place;
}

bool net_same_host(const struct net_address *a, const struct net_address *b) {
	return memcmp(a->host, b->host, sizeof(a->host)) == 0;
}

bool net_same_address(const struct net_address *a, const struct net_address *b) {
	return net_same_host(a, b) && a->port == b->port;
}

bool net_is_ipv4(const struct net_address *place) {
	struct net_address mapped = net_address_from_ipv4(place->host + NET_IPV4_OFFSET, 0);
	return net_same_host(place, &mapped);
}

bool net_is_loopback(const struct net_address *place) {
	return net_is_ipv4(place)
		? place->host[NET_IPV4_OFFSET] == IN_LOOPBACKNET
		: memcmp(place->host, in6addr_loopback.s6_addr, sizeof(place->host)) == 0;
}

bool net_is_private(const struct net_address *place) {
	/* The first two bytes of the private, link-local and shared ranges. */
	static const struct {
		bool ipv4;
		unsigned first, last;
	} ranges[] = {{true, 0x0a00, 0x0aff}, {true, 0x6440, 0x647f}, {true, 0xa9fe, 0xa9fe},
		{true, 0xac10, 0xac1f}, {true, 0xc0a8, 0xc0a8}, {false, 0xfc00, 0xfdff}};
	const uint8_t *bytes = place->host + (net_is_ipv4(place) ? NET_IPV4_OFFSET : 0);
	unsigned start = (unsigned)bytes[0] << 8 | bytes[1];
	bool near = net_is_loopback(place);
	for (size_t i = 0; i < COUNT_OF(ranges); i++) {
		near |= ranges[i].ipv4 == net_is_ipv4(place) && start >= ranges[i].first &&
			start <= ranges[i].last;
	}
	return near;
}

const char *net_host_text(const struct net_address *place, char text[NET_HOST_TEXT_MAX]) {
	return net_is_ipv4(place)
		? inet_ntop(AF_INET, place->host + NET_IPV4_OFFSET, text, NET_HOST_TEXT_MAX)
		: inet_ntop(AF_INET6, place->host, text, NET_HOST_TEXT_MAX);
}

const char *net_address_text(const struct net_address *place, char text[NET_ADDRESS_TEXT_MAX]) {
	char host[NET_HOST_TEXT_MAX];
	net_host_text(place, host);
	snprintf(text, NET_ADDRESS_TEXT_MAX, net_is_ipv4(place) ? "%s:%hu" : "[%s]:%hu", host,
		(uint16_t)place->port);
	return text;
}
