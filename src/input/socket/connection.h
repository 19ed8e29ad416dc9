/* One client of the control socket: reads its requests one at a time, and writes each reply. */
#pragma once

#include <jansson.h>
#include <sys/epoll.h>

#include "input/socket/request.h"

enum connection_state {
	CONNECTION_CLOSED,
	CONNECTION_READING,
	CONNECTION_WAITING, /* for the player's reply */
	CONNECTION_WRITING,
};

/* Borrowed bytes that follow a reply's line. `done` is called when they are no longer needed. */
struct attachment {
	const uint8_t *bytes;
	size_t size;
	void (*done)(void *data);
	void *data;
};

struct connection {
	enum connection_state state;
	int fd, epoll;
	const struct verb *verbs;
	uint64_t request_id; /* of the request last read */
	int64_t opened_at, answered_at, last_sent_at; /* on the monotonic clock */

	char line[REQUEST_LINE_MAX + 1];
	size_t length;
	int lines_after_hangup;

	char *reply;
	size_t reply_size;
	size_t sent; /* bytes of the reply, and then of the attachment */
	struct attachment attachment;
};

/* Takes over `fd` and adds it to `epoll`. On failure, closes `fd` and returns false. */
bool connection_open(struct connection *connection, int fd, int epoll, const struct verb *verbs);
void connection_close(struct connection *connection);

/* Closes the connection. A client that is between requests is first told that it may try again. */
void connection_evict(struct connection *connection);

/*
 * Does one small piece of reading or writing; `events` are epoll's. Returns true if that gave a
 * `request`, whose strings last until the next step. The connection then waits for its reply.
 */
bool connection_step(struct connection *connection, uint32_t events, struct request *request);

/* Answers the waiting request, and takes over `reply`. NULL, for no memory, closes it instead. */
void connection_reply(struct connection *connection, json_t *reply, struct attachment attachment);

/* Builds the reply to a request that has failed. */
json_t *connection_error_reply(enum request_error error, const char *text);
