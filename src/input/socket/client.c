/* Finds a running player, sends it one request, and explains whatever goes wrong. */
#define LOG_MODULE "ctl"
#include "input/socket/client.h"

#include <grp.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/log.h"
#include "base/utf8.h"
#include "input/socket/endpoint.h"

#define REPLY_MAX ((size_t)4 << 20)

static bool means_absent(int error) {
	return error == ENOENT || error == ECONNREFUSED || error == ENOTDIR;
}

static void explain_silence(const struct client *client) {
	log_error("the player at %s did not answer in %g s; it may be starting or stuck, and may yet "
			  "do as asked; see its log, or raise --timeout",
		client->path, ns_to_seconds(client->timeout));
}

static void explain_permission(const char *path) {
	/* If the socket cannot be seen, its folder is what keeps us out, and it has the same group. */
	char folder[PATH_MAX];
	snprintf(folder, sizeof(folder), "%s", path);
	struct stat status;
	bool seen = stat(path, &status) == 0 || stat(dirname(folder), &status) == 0;
	const struct group *group = seen && status.st_gid != 0 ? getgrgid(status.st_gid) : NULL;
	if (group) {
		log_error("no permission to use %s; use sudo, or run `sudo usermod -aG %s $USER`, then log "
				  "in again",
			path, group->gr_name);
	} else {
		log_error("no permission to use %s; use sudo", path);
	}
}

/* Returns an enum exit_status. */
static int explain_no_connection(const struct client *client, int error) {
	if (means_absent(error) && client->given_path) {
		log_error("no player is listening at %s; start one with `throng play --socket %s`",
			client->path, client->path);
	} else if (means_absent(error)) {
		log_error("no player is running, neither yours nor the service; start one, or name its "
				  "socket with --socket PATH");
	} else if (error == EACCES) {
		explain_permission(client->path);
	} else if (error == EAGAIN) {
		explain_silence(client);
	} else if (error == ENAMETOOLONG) {
		log_error(
			"the path %s is too long, since a socket's can have %zu bytes; name a shorter one",
			client->path, ENDPOINT_PATH_MAX);
		return STATUS_USAGE;
	} else {
		log_write(LOG_LEVEL_ERROR, LOG_MODULE, error, "cannot connect to %s", client->path);
	}
	return STATUS_FAILED;
}

static int find_player(struct client *client) {
	if (client->given_path) {
		snprintf(client->path, sizeof(client->path), "%s", client->given_path);
		return endpoint_connect(client->path, client->timeout);
	}
	for (enum endpoint_location location = 0; location < ENDPOINT_LOCATION_COUNT; location++) {
		if (endpoint_default(location, false, client->path)) {
			log_debug("trying %s", client->path);
			int fd = endpoint_connect(client->path, client->timeout);
			if (fd >= 0 || !(means_absent(errno) || errno == ENAMETOOLONG)) {
				return fd;
			}
		}
	}
	return -1;
}

bool client_finds_player(struct client *client) {
	int fd = find_player(client);
	if (fd >= 0) {
		close(fd);
	}
	return fd >= 0 || errno == EACCES || errno == EAGAIN;
}

static void explain_short_read(const struct client *client) {
	if (ferror(client->stream) && errno == EAGAIN) {
		explain_silence(client);
	} else {
		log_error("the player at %s hung up before it had answered; see its log", client->path);
	}
}

static json_t *read_reply(struct client *client) {
	char *line = malloc(REPLY_MAX);
	if (!line) {
		log_errno("cannot read the reply");
		return NULL;
	}
	json_t *reply = NULL;
	if (!fgets(line, REPLY_MAX, client->stream) || feof(client->stream) || ferror(client->stream)) {
		explain_short_read(client);
	} else {
		reply = json_loads(line, 0, NULL);
		if (!json_is_boolean(json_object_get(reply, "ok"))) {
			log_error("what answers at %s is not a Throng player; check --socket", client->path);
			json_decref(reply);
			reply = NULL;
		}
	}
	free(line);
	return reply;
}

/* The reason gets no prefix, because a playlist's errors begin with their file and line. */
static int print_refusal(const json_t *reply) {
	char *text = strdup(member_text(reply, "error"));
	for (char *rest = text; rest;) {
		char *line = strsep(&rest, "\n");
		utf8_make_printable(line);
		fprintf(stderr, "%s\n", line);
	}
	free(text);
	bool usage = json_integer_value(json_object_get(reply, "status")) == STATUS_USAGE;
	return usage ? STATUS_USAGE : STATUS_FAILED;
}

int client_ask(struct client *client, const char *line, json_t **result) {
	*result = NULL;
	int64_t deadline = clock_now() + client->timeout;
	json_t *reply = NULL;
	do {
		json_decref(reply);
		client_finish(client);
		int fd = find_player(client);
		if (fd < 0) {
			return explain_no_connection(client, errno);
		}
		client->stream = fdopen(fd, "r");
		if (!client->stream) {
			log_errno("cannot read from %s", client->path);
			close(fd);
			return STATUS_FAILED;
		}
		/* If this fails, the player has hung up, and its last reply, read below, says why. */
		send(fd, line, strlen(line), MSG_NOSIGNAL);
		reply = read_reply(client);
	} while (json_is_true(json_object_get(reply, "retry")) && clock_now() < deadline);

	int status = STATUS_FAILED;
	if (json_is_true(json_object_get(reply, "ok"))) {
		*result = json_incref(json_object_get(reply, "result"));
		status = STATUS_DONE;
	} else if (reply) {
		status = print_refusal(reply);
	}
	json_decref(reply);
	return status;
}

bool client_read(struct client *client, void *bytes, size_t size) {
	bool whole = fread(bytes, 1, size, client->stream) == size;
	if (!whole) {
		explain_short_read(client);
	}
	return whole;
}

void client_finish(struct client *client) {
	if (client->stream) {
		fclose(client->stream);
		client->stream = NULL;
	}
}
