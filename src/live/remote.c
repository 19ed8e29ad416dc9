/* Keeps OSC listening where the playlist says. */
#define LOG_MODULE "osc"
#include "live/remote.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/log.h"
#include "base/loop.h"
#include "base/utf8.h"

#define RETRY NS_PER_SECOND
/* After a first few, refusals are not even put into words more often than this. */
#define COMPLAINT_INTERVAL NS_PER_SECOND
#define FIRST_COMPLAINTS 10

struct remote {
	struct net_address place;
	struct osc_socket *socket;
	struct remote_feedback *feedback;
	sd_event_source *retry;
	int error; /* why there is no socket, or 0 */
	uint64_t received, ignored;
	int64_t complained;
};

static void on_refusal(void *data, const char *address, const char *why) {
	struct remote *remote = ((struct live *)data)->remote;
	int64_t now = clock_now();
	if (++remote->ignored > FIRST_COMPLAINTS && now - remote->complained < COMPLAINT_INTERVAL) {
		return;
	}
	remote->complained = now;
	char what[REMOTE_NAME_MAX], sender[NET_ADDRESS_TEXT_MAX];
	snprintf(what, sizeof(what), "%s", address ? address : "a packet");
	utf8_make_printable(what);
	log_warning("ignored %s from %s: %s", what,
		net_address_text(osc_socket_sender(remote->socket), sender), why);
}

static bool name_of(const char *address, char name[REMOTE_NAME_MAX]) {
	size_t root = strlen(REMOTE_ROOT);
	if (strncasecmp(address, REMOTE_ROOT, root) != 0 || strlen(address + root) >= REMOTE_NAME_MAX) {
		return false;
	}
	for (address += root; *address; address++) {
		*name++ = (char)(*address == '/' ? '.' : tolower((unsigned char)*address));
	}
	*name = '\0';
	return true;
}

static void on_message(void *data, const struct osc_message *message) {
	struct live *live = data;
	struct remote *remote = live->remote;
	char name[REMOTE_NAME_MAX];
	const char *refusal = NULL;
	struct target_ref target;
	if (!name_of(message->address, name)) {
		refusal = "it is not one of Throng's addresses, which are like " REMOTE_ROOT "next";
	} else if (!remote_feedback_answer(remote->feedback, name, message, &refusal) &&
		!(refusal = remote_obey(live, name, message, &target))) {
		remote_feedback_note(remote->feedback, &target);
	}
	if (refusal) {
		on_refusal(live, message->address, refusal);
	} else {
		remote->received++;
	}
}

static void stop_listening(struct remote *remote) {
	remote_feedback_destroy(remote->feedback);
	osc_socket_destroy(remote->socket);
	remote->feedback = NULL;
	remote->socket = NULL;
}

/* The port may be busy, or the address not yet given to this machine, so it goes on trying. */
static int try_listening(sd_event_source *timer, uint64_t time, void *data) {
	(void)time;
	struct live *live = data;
	struct remote *remote = live->remote;
	if (remote->socket || remote->place.port == 0) {
		return 0;
	}
	char place[NET_ADDRESS_TEXT_MAX];
	net_address_text(&remote->place, place);
	remote->socket = osc_socket_create(
		live->loop, &remote->place, (struct osc_reader){on_message, on_refusal, live});
	remote->feedback = remote->socket ? remote_feedback_create(live, remote->socket) : NULL;
	if (remote->feedback) {
		log_info("listening for OSC on %s", place);
		remote->error = 0;
		return 0;
	}
	if (errno != remote->error) {
		remote->error = errno;
		log_warning("cannot listen for OSC on %s: %s; trying on, or change `port` or `bind`", place,
			strerror(remote->error));
	}
	stop_listening(remote);
	loop_set_timer(timer, clock_now() + RETRY);
	return 0;
}

static void reload(struct live *live) {
	struct remote *remote = live->remote;
	if (!net_same_address(&remote->place, &live->show->osc.listen)) {
		stop_listening(remote);
		remote->place = live->show->osc.listen;
		remote->error = 0;
		try_listening(remote->retry, 0, live);
	} else if (remote->feedback) {
		remote_feedback_reload(remote->feedback);
	}
}

static bool start(struct live *live) {
	live->remote = calloc(1, sizeof(struct remote));
	if (!live->remote || !(live->remote->retry = loop_add_timer(live->loop, try_listening, live))) {
		return false;
	}
	reload(live);
	return true;
}

static void finish(struct live *live) {
	if (live->remote) {
		stop_listening(live->remote);
		sd_event_source_disable_unref(live->remote->retry);
		free(live->remote);
	}
}

static void status(struct live *live, json_t *object) {
	const struct remote *remote = live->remote;
	char place[NET_ADDRESS_TEXT_MAX];
	json_object_set_new(object, "osc",
		remote->place.port == 0
			? json_null()
			: json_pack("{ss so sI sI}", "address", net_address_text(&remote->place, place),
				  "error", text_to_json(remote->error ? strerror(remote->error) : NULL), "received",
				  (json_int_t)remote->received, "ignored", (json_int_t)remote->ignored));
}

const struct part remote_part = {
	.start = start, .finish = finish, .reload = reload, .status = status};
