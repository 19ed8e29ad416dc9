#include "base/osc_place.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"

struct osc_place osc_place_of_ipv4(const void *ipv4, int port) {
	struct osc_place place = {{[OSC_IPV4_AT - 2] = 0xff, 0xff}, port};
	memcpy(place.host + OSC_IPV4_AT, ipv4, sizeof(struct in_addr));
	return place;
}

bool osc_same_host(const struct osc_place *a, const struct osc_place *b) {
	return memcmp(a->host, b->host, sizeof(a->host)) == 0;
}

bool osc_same_place(const struct osc_place *a, const struct osc_place *b) {
	return osc_same_host(a, b) && a->port == b->port;
}

bool osc_is_ipv4(const struct osc_place *place) {
	struct osc_place mapped = osc_place_of_ipv4(place->host + OSC_IPV4_AT, 0);
	return osc_same_host(place, &mapped);
}

bool osc_is_loopback(const struct osc_place *place) {
	return osc_is_ipv4(place)
		? place->host[OSC_IPV4_AT] == IN_LOOPBACKNET
		: memcmp(place->host, in6addr_loopback.s6_addr, sizeof(place->host)) == 0;
}

bool osc_is_near(const struct osc_place *place) {
	/* The first two bytes of the private, link-local and shared ranges. */
	static const struct {
		bool ipv4;
		unsigned first, last;
	} ranges[] = {{true, 0x0a00, 0x0aff}, {true, 0x6440, 0x647f}, {true, 0xa9fe, 0xa9fe},
		{true, 0xac10, 0xac1f}, {true, 0xc0a8, 0xc0a8}, {false, 0xfc00, 0xfdff}};
	const uint8_t *bytes = place->host + (osc_is_ipv4(place) ? OSC_IPV4_AT : 0);
	unsigned start = (unsigned)bytes[0] << 8 | bytes[1];
	bool near = osc_is_loopback(place);
	for (size_t i = 0; i < COUNT_OF(ranges); i++) {
		near |= ranges[i].ipv4 == osc_is_ipv4(place) && start >= ranges[i].first &&
			start <= ranges[i].last;
	}
	return near;
}

const char *osc_host_text(const struct osc_place *place, char text[OSC_HOST_TEXT_MAX]) {
	return osc_is_ipv4(place)
		? inet_ntop(AF_INET, place->host + OSC_IPV4_AT, text, OSC_HOST_TEXT_MAX)
		: inet_ntop(AF_INET6, place->host, text, OSC_HOST_TEXT_MAX);
}

const char *osc_place_text(const struct osc_place *place, char text[OSC_PLACE_TEXT_MAX]) {
	char host[OSC_HOST_TEXT_MAX];
	osc_host_text(place, host);
	snprintf(text, OSC_PLACE_TEXT_MAX, osc_is_ipv4(place) ? "%s:%hu" : "[%s]:%hu", host,
		(uint16_t)place->port);
	return text;
}
