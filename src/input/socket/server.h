/*
 * The control socket: lines come in as requests, and each is answered with one line of JSON. No
 * client can make it block, or take more than a short turn of the loop.
 */
#pragma once

#include <jansson.h>
#include <stdint.h>
#include <systemd/sd-event.h>

#include "input/socket/request.h"

/* How many can be connected, and so awaiting a reply, at once. */
#define SERVER_CLIENTS_MAX 64

/* The exit statuses of `throng ctl`. */
enum server_refusal {
	REFUSED_NOW = 1,
	REFUSED_MISTAKE = 2, /* a bad name, value or playlist */
};

struct server_handler {
	/*
	 * Must lead to one reply with this ticket, from within the call or later. A ticket is never 0.
	 * The request's strings last only for the call. Must not destroy the server.
	 */
	void (*handle)(void *data, uint64_t ticket, const struct request *request);
	void *data;
};

struct server;

/*
 * Listens at `path`, or with NULL at the default place. If it cannot, it returns NULL and logs
 * why: as an error for a path that was named, and as a warning for the default, since the show can
 * go on without. Changes no process-wide state, such as the umask.
 */
struct server *server_create(sd_event *loop, const char *path, struct server_handler handler);

/* Removes the socket, and calls `done` for any picture still being sent. Takes NULL. */
void server_destroy(struct server *server);

/*
 * The replies. Each is written at once if it is short, so the loop may end straight after. A ticket
 * that has had its reply, or whose client has gone, is ignored.
 */

/* Takes over the reference to `result`, which may be NULL. */
void server_reply(struct server *server, uint64_t ticket, json_t *result);

/* `text` may hold any bytes, and several lines. */
void server_refuse(
	struct server *server, uint64_t ticket, enum server_refusal refusal, const char *text);

/*
 * Sends RGBA, bottom row first, without copying it. Calls `done` exactly once, possibly before it
 * returns, when the pixels are no longer needed: they are sent, or the client has left or stalled.
 */
void server_reply_picture(struct server *server, uint64_t ticket, const uint8_t *pixels, int width,
	int height, void (*done)(void *data), void *data);
