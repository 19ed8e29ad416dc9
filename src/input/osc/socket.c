/* Reads OSC datagrams in short time slices, and sends them, over IPv4 or IPv6. */
#define LOG_MODULE "osc"
#include "input/osc/socket.h"

#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/loop.h"

/* After reading for this long, the socket rests for as long again. */
#define SLICE (2 * NS_PER_MS)
/* It also rests after this many datagrams in that time, which would each wake the loop. */
#define BURST 8
/* Holds what arrives during a slow frame. The kernel may grant less. */
#define QUEUE_BYTES (1 << 20)

struct osc_socket {
	int fd;
	struct net_address address, sender;
	struct osc_reader reader;
	sd_event_source *readable, *rest_timer;
	int64_t counted_since;
	int count;
	char packet[OSC_PACKET_MAX];
};

union socket_address {
	struct sockaddr any;
	struct sockaddr_in v4;
	struct sockaddr_in6 v6;
};

static int family_of(const struct net_address *address) {
	return net_is_ipv4(address) ? AF_INET : AF_INET6;
}

static union socket_address to_sockaddr(const struct net_address *address, int family) {
	union socket_address name = {.v6 = {.sin6_family = (sa_family_t)family}};
	if (family == AF_INET) {
		name.v4.sin_port = htons((uint16_t)address->port);
		memcpy(&name.v4.sin_addr, address->host + NET_IPV4_OFFSET, sizeof(name.v4.sin_addr));
	} else {
		name.v6.sin6_port = htons((uint16_t)address->port);
		memcpy(&name.v6.sin6_addr, address->host, sizeof(address->host));
	}
	return name;
}

static struct net_address from_sockaddr(const union socket_address *name) {
	if (name->any.sa_family == AF_INET) {
		return net_address_from_ipv4(&name->v4.sin_addr, ntohs(name->v4.sin_port));
	}
	struct net_address address = {.port = ntohs(name->v6.sin6_port)};
	memcpy(address.host, &name->v6.sin6_addr, sizeof(address.host));
	return address;
}

/* Sets errno and returns -1 on failure. */
static int open_at(const struct net_address *address) {
	int family = family_of(address);
	int fd = socket(family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
	if (fd < 0) {
		return -1;
	}
	setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){QUEUE_BYTES}, sizeof(int));
	if (family == AF_INET6) {
		setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
	}
	union socket_address name = to_sockaddr(address, family);
	if (bind(fd, &name.any, sizeof(name)) != 0) {
		int error = errno;
		close(fd);
		errno = error;
		return -1;
	}
	return fd;
}

static bool read_one(struct osc_socket *osc) {
	union socket_address from = {.v6 = {0}};
	socklen_t from_size = sizeof(from);
	ssize_t size =
		recvfrom(osc->fd, osc->packet, sizeof(osc->packet), MSG_TRUNC, &from.any, &from_size);
	if (size < 0) {
		return false;
	}
	osc->sender = from_sockaddr(&from);
	if (size > OSC_PACKET_MAX) {
		osc->reader.refuse(osc->reader.data, NULL, "it is larger than 8 KiB");
	} else {
		osc_packet_read(osc->packet, (size_t)size, &osc->reader);
	}
	return true;
}

static void on_readable(void *data) {
	struct osc_socket *osc = data;
	int64_t start = clock_now(), now = start;
	if (start - osc->counted_since >= SLICE) {
		osc->counted_since = start;
		osc->count = 0;
	}
	while (now - start < SLICE && read_one(osc)) {
		osc->count++;
		now = clock_now();
	}
	if (now - start >= SLICE || osc->count >= BURST) {
		sd_event_source_set_enabled(osc->readable, SD_EVENT_OFF);
		loop_set_timer(osc->rest_timer, now + SLICE);
	}
}

static void on_rest_over(void *data) {
	struct osc_socket *osc = data;
	sd_event_source_set_enabled(osc->readable, SD_EVENT_ON);
	on_readable(osc);
}

struct osc_socket *osc_socket_create(
	sd_event *loop, const struct net_address *address, struct osc_reader reader) {
	struct osc_socket *osc = calloc(1, sizeof(*osc));
	if (!osc) {
		return NULL;
	}
	osc->address = *address;
	osc->reader = reader;
	osc->fd = open_at(address);
	if (osc->fd >= 0) {
		osc->readable = loop_add_reader(loop, osc->fd, on_readable, osc);
		osc->rest_timer = loop_add_timer(loop, on_rest_over, osc);
	}
	if (!osc->readable || !osc->rest_timer) {
		int error = errno;
		osc_socket_destroy(osc);
		errno = error;
		return NULL;
	}
	return osc;
}

void osc_socket_destroy(struct osc_socket *osc) {
	if (osc) {
		sd_event_source_disable_unref(osc->readable);
		sd_event_source_disable_unref(osc->rest_timer);
		if (osc->fd >= 0) {
			close(osc->fd);
		}
		free(osc);
	}
}

const struct net_address *osc_socket_sender(const struct osc_socket *osc) {
	return &osc->sender;
}

bool osc_socket_is_at(const struct osc_socket *osc, const struct net_address *address) {
	/* Only this machine's own addresses can be bound. */
	struct net_address any_port = *address;
	any_port.port = 0;
	int fd = address->port == osc->address.port ? open_at(&any_port) : -1;
	if (fd >= 0) {
		close(fd);
	}
	return fd >= 0;
}

void osc_socket_send(
	struct osc_socket *osc, const struct net_address *to, const struct osc_message *message) {
	char bytes[512];
	size_t size = osc_packet_write(message, bytes, sizeof(bytes));
	union socket_address name = to_sockaddr(to, family_of(&osc->address));
	if (size > 0 && sendto(osc->fd, bytes, size, 0, &name.any, sizeof(name)) < 0 &&
		errno != EAGAIN) {
		int error = errno;
		char text[NET_ADDRESS_TEXT_MAX];
		log_write(
			LOG_LEVEL_WARNING, LOG_MODULE, error, "cannot send to %s", net_address_text(to, text));
	}
}
