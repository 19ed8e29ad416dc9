/* The control socket's file: finds its default path, creates and removes it, and connects to it. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <sys/un.h>

#define ENDPOINT_PATH_MAX (sizeof((struct sockaddr_un){0}.sun_path) - 1)
#define ENDPOINT_SERVICE_PATH "/run/throng/control"

/* The default locations, in order of preference. A player never picks the last by itself. */
enum endpoint_location {
	ENDPOINT_UNIT, /* in $RUNTIME_DIRECTORY, which systemd gives a service */
	ENDPOINT_SESSION, /* under $XDG_RUNTIME_DIR */
	ENDPOINT_TEMPORARY, /* under $TMPDIR or /tmp */
	ENDPOINT_SERVICE, /* the service's socket, for clients to try */
	ENDPOINT_LOCATION_COUNT,
};

/*
 * Writes the socket's path at that location. Returns false if this process has no such location, or
 * if the folder should be private to this user and is missing or shared. `make` creates the folder.
 */
bool endpoint_default(enum endpoint_location location, bool make, char path[PATH_MAX]);

/* Returns a connected socket, or -1 with errno set. A `timeout` of 0 ns makes it non-blocking. */
int endpoint_connect(const char *path, long long timeout);

struct endpoint {
	int fd; /* listening, and not blocking */
	char path[PATH_MAX];
	struct stat file;
};

/* Listens at `path`, or with NULL at the default. Logs a failure as server_create describes. */
bool endpoint_init(struct endpoint *endpoint, const char *path);
/* Call it even if endpoint_init failed. */
void endpoint_finish(struct endpoint *endpoint);
