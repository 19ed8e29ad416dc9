#include "base/net_address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"

struct net_address net_address_from_ipv4(const void *ipv4, int port) {
	struct net_address address = {{[NET_IPV4_OFFSET - 2] = 0xff, 0xff}, port};
	memcpy(address.host + NET_IPV4_OFFSET, ipv4, sizeof(struct in_addr));
	return address;
}

bool net_same_host(const struct net_address *a, const struct net_address *b) {
	return memcmp(a->host, b->host, sizeof(a->host)) == 0;
}

bool net_same_address(const struct net_address *a, const struct net_address *b) {
	return net_same_host(a, b) && a->port == b->port;
}

bool net_is_ipv4(const struct net_address *address) {
	struct net_address mapped = net_address_from_ipv4(address->host + NET_IPV4_OFFSET, 0);
	return net_same_host(address, &mapped);
}

bool net_is_loopback(const struct net_address *address) {
	return net_is_ipv4(address)
		? address->host[NET_IPV4_OFFSET] == IN_LOOPBACKNET
		: memcmp(address->host, in6addr_loopback.s6_addr, sizeof(address->host)) == 0;
}

bool net_is_private(const struct net_address *address) {
	/* The first two bytes of the private, link-local and shared ranges. */
	static const struct {
		bool ipv4;
		unsigned first, last;
	} ranges[] = {{true, 0x0a00, 0x0aff}, {true, 0x6440, 0x647f}, {true, 0xa9fe, 0xa9fe},
		{true, 0xac10, 0xac1f}, {true, 0xc0a8, 0xc0a8}, {false, 0xfc00, 0xfdff}};
	const uint8_t *bytes = address->host + (net_is_ipv4(address) ? NET_IPV4_OFFSET : 0);
	unsigned start = (unsigned)bytes[0] << 8 | bytes[1];
	bool private = net_is_loopback(address);
	for (size_t i = 0; i < COUNT_OF(ranges); i++) {
		private |= ranges[i].ipv4 == net_is_ipv4(address) && start >= ranges[i].first &&
			start <= ranges[i].last;
	}
	return private;
}

const char *net_host_text(const struct net_address *address, char text[NET_HOST_TEXT_MAX]) {
	return net_is_ipv4(address)
		? inet_ntop(AF_INET, address->host + NET_IPV4_OFFSET, text, NET_HOST_TEXT_MAX)
		: inet_ntop(AF_INET6, address->host, text, NET_HOST_TEXT_MAX);
}

const char *net_address_text(const struct net_address *address, char text[NET_ADDRESS_TEXT_MAX]) {
	char host[NET_HOST_TEXT_MAX];
	net_host_text(address, host);
	snprintf(text, NET_ADDRESS_TEXT_MAX, net_is_ipv4(address) ? "%s:%hu" : "[%s]:%hu", host,
		(uint16_t)address->port);
	return text;
}
