/*
 * Shares out slots and time. All the descriptors are in an epoll set of their own, so that to the
 * loop any number of clients is one source, which works in short turns and rests between them.
 */
#define LOG_MODULE "socket"
#include "input/socket/server.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/loop.h"
#include "input/socket/connection.h"
#include "input/socket/endpoint.h"

#define SLOTS SERVER_CLIENTS_MAX
/* No step begins later than this in a turn. */
#define TURN_LENGTH (NS_PER_MS / 2)
/* Where frames are so slow that turns are rare, a turn may take this part of its wait, at most. */
#define WAIT_RATIO 32
#define TURN_MAX (8 * NS_PER_MS)
/* The rest after a turn, as a multiple of its length, and at most. */
#define REST_RATIO 4
#define REST_MAX (20 * NS_PER_MS)
/* How long a newcomer is safe from losing its slot. */
#define GRACE (50 * NS_PER_MS)
/* A picture is given up if none of it leaves for the first time, or not all within the second. */
#define PICTURE_STALL (5 * NS_PER_SECOND)
#define PICTURE_LIMIT (60 * NS_PER_SECOND)
/* The bytes of pictures that slow readers may keep in memory between them. */
#define PICTURE_MEMORY ((size_t)128 << 20)
#define NEVER INT64_MAX

struct server {
	struct server_handler handler;
	struct endpoint endpoint;
	int epoll;
	sd_event_source *reader, *timer;
	int64_t rested; /* when the next turn may begin */
	int64_t due; /* since when it has been wanted */
	int64_t reopen; /* when to accept clients again; NEVER while it does */
	uint64_t tickets;
	struct connection slots[SLOTS];
};

static int64_t earlier(int64_t a, int64_t b) {
	return a < b ? a : b;
}

static void accept_from(struct server *server, int64_t reopen) {
	server->reopen = reopen;
	struct epoll_event event = {.events = reopen == NEVER ? EPOLLIN : 0};
	epoll_ctl(server->epoll, EPOLL_CTL_MOD, server->endpoint.fd, &event);
}

/*
 * A free slot, or else the oldest client's. Those who are owed a reply or a picture are spared,
 * unless they are so many that they are the crowd.
 */
static struct connection *find_room(struct server *server) {
	struct connection *oldest[2] = {0};
	int owed_count = 0;
	for (struct connection *slot = server->slots; slot < server->slots + SLOTS; slot++) {
		if (slot->state == CONNECTION_CLOSED) {
			return slot;
		}
		bool owed = slot->state == CONNECTION_WAITING || slot->attachment.bytes;
		owed_count += owed;
		if (!oldest[owed] || slot->opened < oldest[owed]->opened) {
			oldest[owed] = slot;
		}
	}
	struct connection *loser = oldest[owed_count > SLOTS / 2];
	return loser && clock_now() - loser->opened >= GRACE ? loser : NULL;
}

static void serve(struct server *server, struct connection *slot, uint32_t events) {
	struct request request;
	if (connection_step(slot, events, &request)) {
		slot->ticket = ++server->tickets;
		server->handler.handle(server->handler.data, slot->ticket, &request);
	}
}

/* False once nobody is waiting, or can be let in. */
static bool admit(struct server *server) {
	struct connection *slot = find_room(server);
	int fd = slot ? accept4(server->endpoint.fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC) : -1;
	if (fd >= 0) {
		connection_evict(slot);
		/* Most have sent their request by now, and so cannot lose the slot unanswered. */
		if (connection_open(slot, fd, server->epoll)) {
			serve(server, slot, 0);
		}
	} else if (!slot || errno != EAGAIN) {
		/* Out of slots or descriptors, the listener would be ready without end. */
		accept_from(server, clock_now() + GRACE);
	}
	return fd >= 0;
}

static int64_t picture_deadline(const struct connection *slot) {
	return slot->attachment.bytes
		? earlier(slot->progressed + PICTURE_STALL, slot->answered + PICTURE_LIMIT)
		: NEVER;
}

static void keep_deadlines(struct server *server, int64_t now) {
	if (now >= server->reopen) {
		accept_from(server, NEVER);
	}
	for (struct connection *slot = server->slots; slot < server->slots + SLOTS; slot++) {
		/* If there is room to write, it was the loop that stalled, and not the client. */
		if (now >= picture_deadline(slot) &&
			poll(&(struct pollfd){.fd = slot->fd, .events = POLLOUT}, 1, 0) == 1) {
			slot->progressed = now;
		}
		if (now >= picture_deadline(slot)) {
			connection_close(slot);
		}
	}
}

static void wake_after_rest(struct server *server) {
	int64_t now = clock_now();
	server->due = now > server->rested ? now : server->rested;
	sd_event_source_set_enabled(server->reader, SD_EVENT_OFF);
	loop_set_timer(server->timer, server->rested);
}

static void sleep_until_needed(struct server *server) {
	int64_t next = server->reopen;
	for (struct connection *slot = server->slots; slot < server->slots + SLOTS; slot++) {
		next = earlier(next, picture_deadline(slot));
	}
	server->due = next;
	if (next != NEVER) {
		loop_set_timer(server->timer, next);
	}
	sd_event_source_set_enabled(server->reader, SD_EVENT_ON);
}

static int on_turn(sd_event_source *source, uint64_t time, void *data) {
	(void)source;
	(void)time;
	struct server *server = data;
	int64_t began = clock_now();
	int64_t length = earlier((began - server->due) / WAIT_RATIO, TURN_MAX);
	int64_t end = began + (length > TURN_LENGTH ? length : TURN_LENGTH);
	keep_deadlines(server, began);
	/* One at a time: epoll then goes round those that are ready, so each gets its share. */
	struct epoll_event event;
	int steps = 0;
	while ((steps == 0 || clock_now() < end) && epoll_wait(server->epoll, &event, 1, 0) == 1) {
		if (event.data.ptr) {
			serve(server, event.data.ptr, event.events);
		} else {
			/* The listener stands for a whole queue, which must not wait on every talker. */
			while (admit(server) && clock_now() < end) {
			}
		}
		steps++;
	}
	int64_t ended = clock_now();
	server->rested = ended + earlier(REST_RATIO * (ended - began), REST_MAX);
	if (steps > 0) {
		wake_after_rest(server);
	} else {
		sleep_until_needed(server);
	}
	return 0;
}

/*
 * The turn goes to the back of the loop's queue, behind any frame that is due. A lower priority
 * would do that too, but would never be served while frames run late, when status matters most.
 */
static int on_readable(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)source;
	(void)fd;
	(void)events;
	wake_after_rest(data);
	return 0;
}

static bool join_loop(struct server *server, sd_event *loop) {
	struct epoll_event event = {.events = EPOLLIN};
	server->epoll = epoll_create1(EPOLL_CLOEXEC);
	if (server->epoll < 0 ||
		epoll_ctl(server->epoll, EPOLL_CTL_ADD, server->endpoint.fd, &event) != 0) {
		log_errno("cannot watch the control socket");
		return false;
	}
	server->reader = loop_add_reader(loop, server->epoll, on_readable, server);
	server->timer = loop_add_timer(loop, on_turn, server);
	return server->reader && server->timer;
}

struct server *server_create(sd_event *loop, const char *path, struct server_handler handler) {
	struct server *server = calloc(1, sizeof(*server));
	if (!server) {
		log_errno("cannot make the control socket");
		return NULL;
	}
	server->handler = handler;
	server->epoll = -1;
	server->reopen = NEVER;
	server->rested = clock_now();
	if (!endpoint_init(&server->endpoint, path) || !join_loop(server, loop)) {
		server_destroy(server);
		return NULL;
	}
	return server;
}

void server_destroy(struct server *server) {
	if (!server) {
		return;
	}
	endpoint_finish(&server->endpoint);
	for (struct connection *slot = server->slots; slot < server->slots + SLOTS; slot++) {
		connection_close(slot);
	}
	sd_event_source_disable_unref(server->reader);
	sd_event_source_disable_unref(server->timer);
	if (server->epoll >= 0) {
		close(server->epoll);
	}
	free(server);
}

static void answer(
	struct server *server, uint64_t ticket, json_t *reply, struct attachment attachment) {
	for (struct connection *slot = server->slots; slot < server->slots + SLOTS; slot++) {
		if (slot->state == CONNECTION_WAITING && slot->ticket == ticket) {
			connection_reply(slot, reply, attachment);
			/* A picture has a deadline, of which a sleeping server would know nothing. */
			wake_after_rest(server);
			return;
		}
	}
	json_decref(reply);
	if (attachment.done) {
		attachment.done(attachment.data);
	}
}

static json_t *success(json_t *result) {
	return json_pack("{sb so*}", "ok", true, "result", result);
}

void server_reply(struct server *server, uint64_t ticket, json_t *result) {
	answer(server, ticket, success(result), (struct attachment){0});
}

void server_refuse(
	struct server *server, uint64_t ticket, enum server_refusal refusal, const char *text) {
	answer(server, ticket, connection_refusal(refusal, text), (struct attachment){0});
}

/* The least attentive reader of another picture, if this one would make them too many. */
static struct connection *find_hoarder(struct server *server, const uint8_t *pixels, size_t size) {
	struct connection *slowest = NULL;
	for (struct connection *slot = server->slots; slot < server->slots + SLOTS; slot++) {
		if (!slot->attachment.bytes || slot->attachment.bytes == pixels) {
			continue;
		}
		const struct connection *first = server->slots;
		while (first->attachment.bytes != slot->attachment.bytes) {
			first++;
		}
		size += first == slot ? slot->attachment.size : 0;
		slowest = !slowest || slot->progressed < slowest->progressed ? slot : slowest;
	}
	return size > PICTURE_MEMORY ? slowest : NULL;
}

void server_reply_picture(struct server *server, uint64_t ticket, const uint8_t *pixels, int width,
	int height, void (*done)(void *data), void *data) {
	size_t size = (size_t)width * (size_t)height * 4;
	for (struct connection *slot; (slot = find_hoarder(server, pixels, size));) {
		connection_close(slot);
	}
	json_t *shape =
		json_pack("{si si sI}", "width", width, "height", height, "bytes", (json_int_t)size);
	answer(server, ticket, success(shape), (struct attachment){pixels, size, done, data});
}
