/* A client's state machine: reading a line, waiting for the player, and writing the reply. */
#include "input/socket/connection.h"

#include <errno.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/json.h"

/* The most bytes that one step sends. */
#define CHUNK_SIZE ((size_t)256 * 1024)
/* A script may write a batch of lines and exit, but a flood must end soon after its sender. */
#define LINES_AFTER_HANGUP_MAX 256

static void set_state(struct connection *connection, enum connection_state state) {
	/* epoll reports a hang-up even when no events are asked for. */
	static const uint32_t wanted[] = {
		[CONNECTION_READING] = EPOLLIN, [CONNECTION_WAITING] = 0, [CONNECTION_WRITING] = EPOLLOUT};
	connection->state = state;
	struct epoll_event event = {.events = wanted[state], .data.ptr = connection};
	epoll_ctl(connection->epoll, EPOLL_CTL_MOD, connection->fd, &event);
}

bool connection_open(struct connection *connection, int fd, int epoll, const struct verb *verbs) {
	struct epoll_event event = {.events = EPOLLIN, .data.ptr = connection};
	if (epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event) != 0) {
		close(fd);
		return false;
	}
	/* A large buffer lets a picture cross in fewer steps. The kernel may grant less. */
	const int room = 1 << 20;
	setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &room, sizeof(room));
	*connection = (struct connection){.state = CONNECTION_READING,
		.fd = fd,
		.epoll = epoll,
		.verbs = verbs,
		.opened_at = clock_now()};
	return true;
}

static void drop_reply(struct connection *connection) {
	struct attachment attachment = connection->attachment;
	free(connection->reply);
	connection->reply = NULL;
	connection->attachment = (struct attachment){0};
	if (attachment.done) {
		attachment.done(attachment.data);
	}
}

void connection_close(struct connection *connection) {
	if (connection->state != CONNECTION_CLOSED) {
		connection->state = CONNECTION_CLOSED;
		epoll_ctl(connection->epoll, EPOLL_CTL_DEL, connection->fd, NULL);
		close(connection->fd);
		drop_reply(connection);
	}
}

void connection_evict(struct connection *connection) {
	static const char busy[] = "{\"ok\":false,\"status\":1,\"error\":\"the player has too many "
							   "clients\",\"retry\":true}\n";
	if (connection->state == CONNECTION_READING) {
		send(connection->fd, busy, strlen(busy), MSG_NOSIGNAL);
	}
	connection_close(connection);
}

json_t *connection_error_reply(enum request_error error, const char *text) {
	return json_pack("{sb si so}", "ok", false, "status", error, "error", lines_to_json(text));
}

static void write_some(struct connection *connection) {
	size_t total = connection->reply_size + connection->attachment.size;
	bool in_line = connection->sent < connection->reply_size;
	size_t left = (in_line ? connection->reply_size : total) - connection->sent;
	const void *from = in_line
		? (const void *)(connection->reply + connection->sent)
		: connection->attachment.bytes + (connection->sent - connection->reply_size);
	ssize_t count = send(connection->fd, from, left < CHUNK_SIZE ? left : CHUNK_SIZE, MSG_NOSIGNAL);
	if (count > 0) {
		connection->sent += (size_t)count;
		connection->last_sent_at = clock_now();
	}
	/* A client that wants no replies still has the rest of its requests carried out. */
	bool client_stopped_reading = count < 0 && errno == EPIPE;
	if (connection->sent == total || client_stopped_reading) {
		set_state(connection, CONNECTION_READING);
		drop_reply(connection);
	} else if (count < 0 && errno != EAGAIN && errno != EINTR) {
		connection_close(connection);
	}
}

void connection_reply(struct connection *connection, json_t *reply, struct attachment attachment) {
	connection->attachment = attachment;
	connection->reply = json_dumps(reply, JSON_COMPACT | JSON_REAL_PRECISION(DBL_DIG));
	json_decref(reply);
	if (!connection->reply) {
		connection_close(connection);
		return;
	}
	connection->reply_size = strlen(connection->reply) + 1;
	connection->reply[connection->reply_size - 1] = '\n';
	connection->sent = 0;
	connection->answered_at = connection->last_sent_at = clock_now();
	set_state(connection, CONNECTION_WRITING);
	write_some(connection);
}

static void refuse(struct connection *connection, const char *problem) {
	connection_reply(
		connection, connection_error_reply(REQUEST_INVALID, problem), (struct attachment){0});
}

/*
 * Reads no further than the end of the line. What follows stays with the kernel, which keeps the
 * descriptor readable and makes a client that sends too much wait. True once the line is whole.
 */
static bool read_some(struct connection *connection, uint32_t events) {
	char *end = connection->line + connection->length;
	ssize_t count = recv(connection->fd, end, REQUEST_LINE_MAX - connection->length, MSG_PEEK);
	const char *feed = count > 0 ? memchr(end, '\n', (size_t)count) : NULL;
	if (count > 0) {
		count = recv(connection->fd, end, (size_t)(feed ? feed + 1 - end : count), 0);
	}
	if (count < 0 && (errno == EAGAIN || errno == EINTR)) {
		return false;
	}
	/* The last line needs no line feed, unless the client has died and so may have cut it short. */
	if (count == 0 && connection->length > 0 && !(events & EPOLLHUP)) {
		return true;
	}
	if (count <= 0) {
		connection_close(connection);
		return false;
	}
	connection->length += (size_t)count;
	if (!feed && connection->length == REQUEST_LINE_MAX) {
		refuse(connection, "the request is too long; a line can have 4096 bytes");
		connection_close(connection);
	}
	return feed != NULL;
}

bool connection_step(struct connection *connection, uint32_t events, struct request *request) {
	if (connection->state == CONNECTION_WRITING) {
		write_some(connection);
		return false;
	}
	if (connection->state == CONNECTION_WAITING && (events & (EPOLLHUP | EPOLLERR))) {
		set_state(connection, CONNECTION_READING);
	}
	if (connection->state != CONNECTION_READING || !read_some(connection, events)) {
		return false;
	}
	if ((events & EPOLLHUP) && ++connection->lines_after_hangup > LINES_AFTER_HANGUP_MAX) {
		connection_close(connection);
		return false;
	}
	size_t length = connection->length;
	connection->line[length] = '\0';
	connection->length = 0;
	if (strspn(connection->line, " \t\r\n") == length) {
		return false;
	}
	char problem[REQUEST_PROBLEM_MAX];
	if (!request_parse(request, connection->verbs, connection->line, length, problem)) {
		refuse(connection, problem);
		return false;
	}
	if ((events & EPOLLHUP) && request->verb->query) {
		return false;
	}
	set_state(connection, CONNECTION_WAITING);
	return true;
}
