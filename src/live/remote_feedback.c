/*
 * Each listener is sent the facts that differ from those it last had. The sender of a datagram can
 * be forged, so only near ones are answered, and all listeners share one rate limit.
 */
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/loop.h"
#include "base/maths.h"
#include "live/hud.h"
#include "live/remote.h"

#define INTERVAL (50 * NS_PER_MS)
/* Facts an interval, for all listeners together. A value is two messages. */
#define RATE_LIMIT 48
#define ASKERS_MAX 8
#define LEASE (60 * NS_PER_SECOND)
/* A fader under a finger is not told where it was a moment ago. */
#define ECHO_WAIT (200 * NS_PER_MS)

/* In the order of read_fact. */
static const char *const plain_names[] = {"preset", "system", "deck.a", "deck.b", "hold", "freeze",
	"blackout", "overlay", "beat", "fps", "agents"};

enum {
	FIRST_FADER = COUNT_OF(plain_names),
	FIRST_PICTURE = FIRST_FADER + MACRO_COUNT + MASTER_COUNT,
	FIRST_PARAM = FIRST_PICTURE + COMMON_PARAM_COUNT,
	FACT_COUNT = FIRST_PARAM + PARAM_MAX,
};

struct fact {
	const char *name; /* NULL for a target's value */
	struct target_ref target;
	struct osc_argument value;
	uint64_t digest; /* 0 if there is no such fact now */
};

struct listener {
	struct net_address place; /* the port is 0 if it is free */
	int64_t until; /* it goes once this has passed and it has had everything */
	int unseen; /* facts to be looked at before then */
	int cursor;
	uint64_t had[FACT_COUNT];
};

struct remote_feedback {
	struct live *live;
	struct osc_socket *socket;
	sd_event_source *timer;
	bool ticking;
	struct listener listeners[OSC_SEND_MAX + ASKERS_MAX]; /* the playlist's come first */
	struct fact facts[FACT_COUNT];
	struct {
		struct target_ref target;
		struct net_address sender;
		int64_t time;
	} played;
};

static struct osc_argument text(const char *string) {
	return (struct osc_argument){OSC_TEXT, .text = string};
}

static struct osc_argument whole(double number) {
	return (struct osc_argument){OSC_INTEGER, .number = number};
}

static uint64_t digest_of(const struct fact *fact) {
	uint64_t digest;
	memcpy(&digest, &fact->value.number, sizeof(digest));
	for (const char *c = fact->value.text; c && *c; c++) {
		digest = random_bits(digest, (unsigned char)*c);
	}
	return random_bits(digest, (uintptr_t)fact->target.system) | 1;
}

static struct fact read_target_fact(struct live *live, struct target_ref target) {
	struct fact fact = {.target = target};
	double value;
	if (control_read(player_control(live->player), &target, &value)) {
		fact.value.type = target.param->kind == PARAM_NUMBER ? OSC_FLOAT : OSC_INTEGER;
		fact.value.number = param_clamp(target.param, value);
		fact.digest = digest_of(&fact);
	}
	return fact;
}

static struct fact read_fact(struct live *live, int index) {
	struct sequencer_view view = sequencer_view(player_sequencer(live->player));
	const struct preset *current = view.current.entry->preset;
	if (index >= FIRST_PARAM + current->system->param_count) {
		return (struct fact){0};
	}
	if (index >= FIRST_FADER) {
		return read_target_fact(live,
			index >= FIRST_PARAM         ? target_of_param(current->system, index - FIRST_PARAM)
				: index >= FIRST_PICTURE ? target_of_param(NULL, index - FIRST_PICTURE)
										 : target_of_fader(index - FIRST_FADER));
	}
	const struct control *control = player_control(live->player);
	const char *decks[] = {current->name, view.incoming.entry->preset->name};
	const struct osc_argument values[COUNT_OF(plain_names)] = {
		text(current->name),
		text(current->system->name),
		text(decks[view.on_deck_b]),
		text(decks[!view.on_deck_b]),
		whole(view.held),
		whole(control_masters(control)->frozen),
		whole(control_masters(control)->blackout),
		whole(hud_is_shown(live)),
		whole(modulation_beat(control_modulation(control)).beat + 1),
		whole(round(live->frames.rate)),
		whole(player_load(live->player).agents),
	};
	struct fact fact = {.name = plain_names[index], .value = values[index]};
	fact.digest = digest_of(&fact);
	return fact;
}

static void send_one(struct remote_feedback *feedback, const struct net_address *to,
	const char *prefix, const char *name, struct osc_argument value) {
	char address[sizeof(REMOTE_ROOT) + REMOTE_NAME_MAX];
	snprintf(address, sizeof(address), REMOTE_ROOT "%s%s", prefix, name);
	for (char *dot = address; (dot = strchr(dot, '.'));) {
		*dot = '/';
	}
	osc_socket_send(feedback->socket, to, &(struct osc_message){address, 1, {value}});
}

static struct osc_argument position_of(const struct fact *fact) {
	const struct param *param = fact->target.param;
	return (struct osc_argument){OSC_FLOAT,
		.number = param_position(param, param->min, param_max(param), fact->value.number)};
}

static void send_fact(
	struct remote_feedback *feedback, const struct net_address *to, const struct fact *fact) {
	char name[TARGET_NAME_MAX];
	send_one(
		feedback, to, "", fact->name ? fact->name : target_name(&fact->target, name), fact->value);
	if (!fact->name) {
		send_one(feedback, to, REMOTE_FADER, name, position_of(fact));
	}
}

static bool is_under_finger(const struct remote_feedback *feedback, const struct listener *listener,
	const struct fact *fact, int64_t now) {
	return now - feedback->played.time < ECHO_WAIT && listener->unseen == 0 && !fact->name &&
		net_same_host(&listener->place, &feedback->played.sender) &&
		target_equal(&fact->target, &feedback->played.target);
}

/* Goes on from where the rate limit last ran out, so that no fact starves. */
static void serve(
	struct remote_feedback *feedback, struct listener *listener, int rate_limit, int64_t now) {
	for (int looked = 0; looked < FACT_COUNT && rate_limit > 0; looked++) {
		int index = listener->cursor;
		const struct fact *fact = &feedback->facts[index];
		if (fact->digest != listener->had[index] &&
			!is_under_finger(feedback, listener, fact, now)) {
			listener->had[index] = fact->digest;
			if (fact->digest) {
				send_fact(feedback, &listener->place, fact);
				rate_limit--;
			}
		}
		listener->cursor = (index + 1) % FACT_COUNT;
		listener->unseen -= listener->unseen > 0;
	}
}

static int on_timer(sd_event_source *timer, uint64_t time, void *data) {
	(void)time;
	struct remote_feedback *feedback = data;
	int64_t now = clock_now();
	struct listener *present[COUNT_OF(feedback->listeners)];
	int count = 0;
	for (size_t i = 0; i < COUNT_OF(present); i++) {
		struct listener *listener = &feedback->listeners[i];
		if (now >= listener->until && listener->unseen == 0) {
			listener->place.port = 0;
		}
		if (listener->place.port) {
			present[count++] = listener;
		}
	}
	for (int i = 0; i < FACT_COUNT && count > 0; i++) {
		feedback->facts[i] = read_fact(feedback->live, i);
	}
	for (int i = 0; i < count; i++) {
		serve(feedback, present[i], RATE_LIMIT / count, now);
	}
	feedback->ticking = count > 0;
	if (feedback->ticking) {
		loop_set_timer(timer, now + INTERVAL);
	}
	return 0;
}

static void send_everything(struct remote_feedback *feedback, struct listener *listener) {
	memset(listener->had, 0, sizeof(listener->had));
	listener->unseen = FACT_COUNT;
	if (!feedback->ticking) {
		feedback->ticking = true;
		loop_set_timer(feedback->timer, clock_now());
	}
}

void remote_feedback_reload(struct remote_feedback *feedback) {
	const struct osc_config *config = &feedback->live->show->osc;
	for (int i = 0; i < OSC_SEND_MAX; i++) {
		struct listener *listener = &feedback->listeners[i];
		if (i >= config->send_count || osc_socket_is_at(feedback->socket, &config->send[i])) {
			listener->place.port = 0;
		} else if (!net_same_address(&listener->place, &config->send[i])) {
			*listener = (struct listener){.place = config->send[i], .until = INT64_MAX};
			send_everything(feedback, listener);
		}
	}
}

struct remote_feedback *remote_feedback_create(struct live *live, struct osc_socket *socket) {
	struct remote_feedback *feedback = calloc(1, sizeof(*feedback));
	if (!feedback || !(feedback->timer = loop_add_timer(live->loop, on_timer, feedback))) {
		free(feedback);
		return NULL;
	}
	feedback->live = live;
	feedback->socket = socket;
	remote_feedback_reload(feedback);
	return feedback;
}

void remote_feedback_destroy(struct remote_feedback *feedback) {
	if (feedback) {
		sd_event_source_disable_unref(feedback->timer);
		free(feedback);
	}
}

/* The listener at that place, or else a free one, or else NULL. */
static struct listener *listener_for(
	struct remote_feedback *feedback, const struct net_address *place) {
	struct listener *spare = NULL;
	for (size_t i = 0; i < COUNT_OF(feedback->listeners); i++) {
		struct listener *listener = &feedback->listeners[i];
		if (net_same_address(&listener->place, place)) {
			return listener;
		}
		spare = i >= OSC_SEND_MAX && listener->place.port == 0 ? listener : spare;
	}
	return spare;
}

/* For `status`, `subscribe` and `unsubscribe`. */
static const char *enrol(
	struct remote_feedback *feedback, const char *name, const struct osc_message *message) {
	struct net_address place = *osc_socket_sender(feedback->socket);
	double port = message->count > 0 ? message->arguments[0].number : 1;
	if (message->arguments[0].type == OSC_TEXT || port < 0 || port > NET_PORT_MAX ||
		(port > 1 && port < IPPORT_RESERVED)) {
		return "it takes nothing, or a port from 1024 up to answer to";
	}
	/* A button sends 1 and then 0. */
	if (port == 0) {
		return NULL;
	}
	place.port = port > 1 ? (int)port : place.port;
	if (osc_socket_is_at(feedback->socket, &place)) {
		return "that port is Throng's own";
	}
	bool once = strcmp(name, "status") == 0;
	for (int i = 0; i < OSC_SEND_MAX && once; i++) {
		if (feedback->listeners[i].place.port &&
			net_same_host(&feedback->listeners[i].place, &place)) {
			send_everything(feedback, &feedback->listeners[i]);
		}
	}
	struct listener *listener = listener_for(feedback, &place);
	if (strcmp(name, "unsubscribe") == 0) {
		if (listener && listener->until != INT64_MAX) {
			listener->place.port = 0;
		}
		return NULL;
	}
	if (!listener) {
		return "too many are listening already";
	}
	bool fresh = listener->place.port == 0;
	if (fresh) {
		*listener = (struct listener){.place = place};
	}
	if (!once && (fresh || listener->until != INT64_MAX)) {
		listener->until = clock_now() + LEASE;
	}
	if (fresh || once) {
		send_everything(feedback, listener);
	}
	return NULL;
}

/* False if the name is not that of a fact. A bare action is not a question: it fires. */
static bool find_fact(struct live *live, const char *name, struct fact *fact) {
	struct target_ref target;
	bool found = remote_find(live, name, &target);
	for (int i = 0; i < FIRST_FADER; i++) {
		if (strcmp(name, plain_names[i]) == 0 && (!found || target.param)) {
			*fact = read_fact(live, i);
			return true;
		}
	}
	if (found && target_moves(&target)) {
		*fact = read_target_fact(live, target);
	}
	return found && target_moves(&target);
}

bool remote_feedback_answer(struct remote_feedback *feedback, const char *name,
	const struct osc_message *message, const char **refusal) {
	bool enrolling = strcmp(name, "status") == 0 || strcmp(name, "subscribe") == 0 ||
		strcmp(name, "unsubscribe") == 0;
	size_t prefix = strncmp(name, REMOTE_FADER, strlen(REMOTE_FADER)) ? 0 : strlen(REMOTE_FADER);
	struct fact fact = {0};
	if (!enrolling && (message->count > 0 || !find_fact(feedback->live, name + prefix, &fact))) {
		return false;
	}
	const struct net_address *sender = osc_socket_sender(feedback->socket);
	if (!net_is_private(sender)) {
		*refusal = "only private networks are answered; name this one in `send`";
	} else if (enrolling) {
		*refusal = enrol(feedback, name, message);
	} else if (!fact.digest) {
		*refusal = "nothing that is playing has it";
	} else {
		send_one(feedback, sender, "", name,
			prefix && fact.target.param ? position_of(&fact) : fact.value);
	}
	return true;
}

void remote_feedback_note(struct remote_feedback *feedback, const struct target_ref *target) {
	feedback->played.target = *target;
	feedback->played.sender = *osc_socket_sender(feedback->socket);
	feedback->played.time = clock_now();
}
