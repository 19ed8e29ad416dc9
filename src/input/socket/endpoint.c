/* Chooses the socket's path, clears a stale socket away, and listens or connects there. */
#define LOG_MODULE "socket"
#include "input/socket/endpoint.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"

#define OWNER_AND_GROUP 0660

static const char *folder_from(const char *variable) {
	const char *folder = getenv(variable);
	return folder && folder[0] == '/' ? folder : NULL;
}

/* Anyone can take a name in /tmp first, and could then impersonate the player. */
static bool is_private(const char *folder) {
	struct stat status;
	return lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
		!(status.st_mode & (S_IWGRP | S_IWOTH));
}

bool endpoint_default(enum endpoint_location location, bool make, char path[PATH_MAX]) {
	const char *unit = folder_from("RUNTIME_DIRECTORY");
	const char *session = folder_from("XDG_RUNTIME_DIR");
	const char *temporary = folder_from("TMPDIR");
	char folder[PATH_MAX - sizeof("/control")];
	if (location == ENDPOINT_SERVICE) {
		snprintf(path, PATH_MAX, ENDPOINT_SERVICE_PATH);
		return true;
	}
	if (location == ENDPOINT_UNIT && unit) {
		/* A unit may have several runtime directories, separated by colons. */
		snprintf(path, PATH_MAX, "%.*s/control", (int)strcspn(unit, ":"), unit);
		return true;
	}
	if (location == ENDPOINT_SESSION && session) {
		snprintf(folder, sizeof(folder), "%s/throng", session);
	} else if (location == ENDPOINT_TEMPORARY) {
		snprintf(folder, sizeof(folder), "%s/throng-%u", temporary ? temporary : "/tmp", geteuid());
	} else {
		return false;
	}
	if (make) {
		mkdir(folder, S_IRWXU);
	}
	snprintf(path, PATH_MAX, "%s/control", folder);
	return is_private(folder);
}

static int open_socket(const char *path, int flags, struct sockaddr_un *address) {
	size_t length = strlen(path);
	if (length > ENDPOINT_PATH_MAX) {
		errno = ENAMETOOLONG;
		return -1;
	}
	*address = (struct sockaddr_un){.sun_family = AF_UNIX};
	memcpy(address->sun_path, path, length);
	return socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
}

int endpoint_connect(const char *path, long long timeout) {
	struct sockaddr_un address;
	int fd = open_socket(path, timeout ? 0 : SOCK_NONBLOCK, &address);
	if (fd < 0) {
		return -1;
	}
	/* The limit on sending is also the limit on waiting for room in the listener's queue. */
	struct timeval limit = {timeout / NS_PER_SECOND, timeout % NS_PER_SECOND / NS_PER_US};
	setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof(limit));
	setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof(limit));
	if (connect(fd, (struct sockaddr *)&address, sizeof(address)) != 0) {
		int error = errno;
		close(fd);
		errno = error;
		return -1;
	}
	return fd;
}

/* Removes what a killed player left. Returns NULL, or why what is there must stay. */
static const char *clear_stale(const char *path) {
	struct stat status;
	if (lstat(path, &status) != 0) {
		return NULL;
	}
	if (!S_ISSOCK(status.st_mode)) {
		return "something that is not a socket has that name";
	}
	int fd = endpoint_connect(path, 0);
	if (fd >= 0) {
		close(fd);
	}
	if (fd >= 0 || errno == EAGAIN || errno == EPROTOTYPE) {
		return "another player is using it";
	}
	return errno == ECONNREFUSED && unlink(path) == 0 ? NULL : strerror(errno);
}

/* Returns NULL on success, or else the reason for the failure. */
static const char *start_listening(struct endpoint *endpoint) {
	const char *path = endpoint->path;
	struct sockaddr_un address;
	endpoint->fd = open_socket(path, SOCK_NONBLOCK, &address);
	if (endpoint->fd < 0) {
		return errno == ENAMETOOLONG ? "the path is too long, since a socket's can have 107 bytes"
									 : strerror(errno);
	}
	const char *obstacle = clear_stale(path);
	if (obstacle) {
		return obstacle;
	}
	/* bind gives the file the socket's own mode, less the umask, which chmod then puts back. */
	fchmod(endpoint->fd, OWNER_AND_GROUP);
	bool listening = bind(endpoint->fd, (struct sockaddr *)&address, sizeof(address)) == 0 &&
		lstat(path, &endpoint->file) == 0 && chmod(path, OWNER_AND_GROUP) == 0 &&
		listen(endpoint->fd, SOMAXCONN) == 0;
	return listening ? NULL : strerror(errno);
}

bool endpoint_init(struct endpoint *endpoint, const char *path) {
	*endpoint = (struct endpoint){.fd = -1};
	bool has_path = path != NULL;
	if (path) {
		snprintf(endpoint->path, sizeof(endpoint->path), "%s", path);
	}
	for (enum endpoint_location location = 0; !has_path && location < ENDPOINT_SERVICE;
		 location++) {
		has_path = endpoint_default(location, true, endpoint->path);
	}
	const char *reason = has_path ? start_listening(endpoint)
								  : "its folder cannot be made, or others can write to it";
	if (!reason) {
		log_debug("listening at %s", endpoint->path);
	} else if (path) {
		log_error("cannot make the control socket %s: %s; name another path", path, reason);
	} else {
		log_warning("cannot make the control socket %s: %s; for `throng ctl` to reach this player, "
					"give both --socket PATH",
			endpoint->path, reason);
	}
	return !reason;
}

void endpoint_finish(struct endpoint *endpoint) {
	/* If our file was deleted, its name may be another player's by now. */
	struct stat now;
	if (S_ISSOCK(endpoint->file.st_mode) && lstat(endpoint->path, &now) == 0 &&
		now.st_dev == endpoint->file.st_dev && now.st_ino == endpoint->file.st_ino) {
		unlink(endpoint->path);
	}
	if (endpoint->fd >= 0) {
		close(endpoint->fd);
	}
}
