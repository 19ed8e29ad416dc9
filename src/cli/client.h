/* The asking end of the control socket. Every failure is logged. */
#pragma once

#include <jansson.h>
#include <limits.h>

#include "cli/cli.h"

struct client {
	const char *named; /* the socket's path; NULL to look for a player */
	int64_t patience; /* ns of silence to put up with */
	FILE *stream;
	char path[PATH_MAX];
};

/*
 * Sends one line, and returns an enum exit_status. Prints a refusal. `result` is the caller's to
 * free, and NULL if the reply has none.
 */
int client_ask(struct client *client, const char *line, json_t **result);

/* Whether any player is there, even one that will not let us in. Logs nothing. */
bool client_finds_player(struct client *client);

/* Reads the bytes that follow a reply. */
bool client_read(struct client *client, void *bytes, size_t size);

void client_finish(struct client *client);
