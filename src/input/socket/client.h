/* A client of the control socket, for commands that need a running player. It logs failures. */
#pragma once

#include <jansson.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/usage.h"

struct client {
	const char *given_path; /* the socket's path; NULL to look for a player */
	int64_t timeout; /* ns to wait for a reply */
	FILE *stream;
	char path[PATH_MAX];
};

/*
 * Sends one request line, and returns an enum exit_status. If the player refuses, its reason is
 * printed. The caller frees `result`, which is NULL if the reply has none.
 */
int client_ask(struct client *client, const char *line, json_t **result);

/* Whether a player is running, even one whose socket we may not use. Logs nothing. */
bool client_finds_player(struct client *client);

/* Reads the bytes that follow a reply. */
bool client_read(struct client *client, void *bytes, size_t size);

void client_finish(struct client *client);
