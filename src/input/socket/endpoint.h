/* Where the control socket lies, and how its file comes and goes. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <sys/un.h>

#define ENDPOINT_PATH_MAX (sizeof((struct sockaddr_un){0}.sun_path) - 1)
#define ENDPOINT_SERVICE_PATH "/run/throng/control"

/* In order of preference. A player takes the first that exists, other than the last. */
enum endpoint_place {
	ENDPOINT_UNIT, /* in $RUNTIME_DIRECTORY, which systemd gives a service */
	ENDPOINT_SESSION, /* under $XDG_RUNTIME_DIR */
	ENDPOINT_TEMPORARY, /* under $TMPDIR or /tmp */
	ENDPOINT_SERVICE,
	ENDPOINT_PLACES,
};

/*
 * False if this process has no such place, or if its folder should be this user's alone and is
 * missing or not so. `make` makes a missing one.
 */
bool endpoint_default(enum endpoint_place place, bool make, char path[PATH_MAX]);

/* A connected socket, or -1 with errno set. With no `patience`, in ns, nothing on it blocks. */
int endpoint_connect(const char *path, long long patience);

struct endpoint {
	int fd; /* listening, and not blocking */
	char path[PATH_MAX];
	struct stat file;
};

/* NULL stands for the default path. Logs a failure as server_create describes. */
bool endpoint_init(struct endpoint *endpoint, const char *path);
/* Also after a failed endpoint_init. */
void endpoint_finish(struct endpoint *endpoint);
