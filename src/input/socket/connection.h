/* One client of the control socket: its requests, one at a time, and the reply to each. */
#pragma once

#include "input/socket/server.h"

enum connection_state {
	CONNECTION_CLOSED,
	CONNECTION_READING,
	CONNECTION_WAITING, /* for the player's reply */
	CONNECTION_WRITING,
};

/* Bytes on loan, which follow a reply's line. */
struct attachment {
	const uint8_t *bytes;
	size_t size;
	void (*done)(void *data);
	void *data;
};

struct connection {
	enum connection_state state;
	int fd, epoll;
	uint64_t ticket; /* of the request last read */
	int64_t opened, answered, progressed; /* when, on the monotonic clock */

	char line[REQUEST_LINE_MAX + 1];
	size_t length;
	int posthumous; /* lines read since the client left */

	char *reply;
	size_t reply_size, sent; /* `sent` runs on into the attachment */
	struct attachment attachment;
};

/* Takes over `fd`, and tells `epoll` what it waits for. False leaves it closed. */
bool connection_open(struct connection *connection, int fd, int epoll);
void connection_close(struct connection *connection);

/* Closes it, telling the client, if it is between requests, that it may try again. */
void connection_evict(struct connection *connection);

/*
 * Does one small piece of reading or writing; `events` are epoll's. True if that gave a `request`,
 * whose strings last until the next step. The connection then waits.
 */
bool connection_step(struct connection *connection, uint32_t events, struct request *request);

/* Answers the waiting request. Takes over `reply`, an object; NULL stands for a lack of memory. */
void connection_reply(struct connection *connection, json_t *reply, struct attachment attachment);

/* The reply that refuses a request. */
json_t *connection_refusal(enum server_refusal refusal, const char *text);
