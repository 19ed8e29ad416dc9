/* Keeps the list of MIDI ports, and hands their events to the sink. */
#define LOG_MODULE "midi"
#include "input/midi/midi.h"

#include <poll.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/loop.h"
#include "input/midi/client.h"
#include "input/midi/decoder.h"
#include "input/midi/ports.h"

#define RETRY_INTERVAL (2 * NS_PER_SECOND)
#define SOURCES_MAX 128

struct midi_source {
	struct device device; /* first, so that send_to_device can find the rest */
	struct midi *midi; /* NULL if this entry is free */
	struct midi_port port;
	int slot;
	bool subscribed; /* we have subscribed to it */
	snd_seq_addr_t feedback_port;
	bool feedback_connected;
};

struct midi {
	sd_event *loop;
	struct event_sink sink;
	const char *name;
	struct midi_client client;
	sd_event_source *reader, *retry;
	bool warned_unavailable, warned_overrun, warned_full;
	struct midi_source sources[SOURCES_MAX];
};

static struct midi_source *find_source(struct midi *midi, snd_seq_addr_t number) {
	for (struct midi_source *source = midi->sources; source < midi->sources + SOURCES_MAX;
		 source++) {
		if (source->midi && source->port.number.client == number.client &&
			source->port.number.port == number.port) {
			return source;
		}
	}
	return NULL;
}

static void each_source(struct midi *midi, void (*visit)(struct midi_source *source)) {
	for (struct midi_source *source = midi->sources; source < midi->sources + SOURCES_MAX;
		 source++) {
		if (source->midi) {
			visit(source);
		}
	}
}

/*
 * The kernel opens a device's output for its first subscriber. That is put off until there is
 * something to send, and never undone, since closing waits for the device to take what is left.
 */
static bool send_to_device(const struct device *device, const struct event *event) {
	struct midi_source *source = (struct midi_source *)device;
	const struct midi_client *client = &source->midi->client;
	if (!source->feedback_connected) {
		int result = snd_seq_connect_to(client->sequencer, client->out,
			source->feedback_port.client, source->feedback_port.port);
		source->feedback_connected = result == 0 || result == -EBUSY;
	}
	return source->feedback_connected && midi_client_send(client, source->feedback_port, event);
}

static void detach(struct midi_source *source) {
	if (source->slot != NO_SLOT) {
		source->device.send = NULL;
		source->midi->sink.detach(source->midi->sink.data, source->slot);
		source->slot = NO_SLOT;
	}
}

static void attach(struct midi_source *source) {
	const struct midi *midi = source->midi;
	/* What is sent to Midi Through would come straight back. */
	bool writable = source->port.source &&
		midi_find_feedback_port(
			midi->client.sequencer, source->port.number, &source->feedback_port);
	source->device.send = writable ? send_to_device : NULL;
	source->slot = midi->sink.attach(midi->sink.data, &source->device);
}

static void remove_source(struct midi_source *source) {
	detach(source);
	source->midi = NULL;
}

/* Returns 0, -EBUSY if we are subscribed already, or another error. */
static int subscribe(const struct midi_source *source) {
	const struct midi_client *client = &source->midi->client;
	return snd_seq_connect_from(
		client->sequencer, client->in, source->port.number.client, source->port.number.port);
}

static void update_interest(struct midi_source *source) {
	const struct midi *midi = source->midi;
	const struct midi_port *port = &source->port;
	if (midi->sink.wants(midi->sink.data, &source->device) == INTEREST_NONE) {
		detach(source);
		if (source->subscribed) {
			snd_seq_disconnect_from(
				midi->client.sequencer, midi->client.in, port->number.client, port->number.port);
			source->subscribed = false;
		}
		return;
	}
	if (port->source && !source->subscribed) {
		int result = subscribe(source);
		if (result < 0 && result != -EBUSY) {
			log_write(LOG_LEVEL_WARNING, LOG_MODULE, -result, "cannot listen to %s", port->client);
			return;
		}
		source->subscribed = true;
		log_info("listening to %s (%s)", port->client, port->address);
	}
	if (source->slot == NO_SLOT) {
		attach(source);
	}
}

static struct midi_source *add_source(struct midi *midi, const struct midi_port *port) {
	for (struct midi_source *source = midi->sources; source < midi->sources + SOURCES_MAX;
		 source++) {
		if (!source->midi) {
			*source = (struct midi_source){.midi = midi, .port = *port, .slot = NO_SLOT};
			source->device = midi_port_device(&source->port);
			update_interest(source);
			return source;
		}
	}
	if (!midi->warned_full) {
		log_warning(
			"%s is ignored, because there are more than %d ports", port->client, SOURCES_MAX);
		midi->warned_full = true;
	}
	return NULL;
}

static void add_if_new(void *midi, const struct midi_port *port) {
	if (!find_source(midi, port->number)) {
		add_source(midi, port);
	}
}

/* A program may name itself only after it has made its port. */
static void remove_if_changed(struct midi_source *source) {
	struct midi_port now;
	if (midi_find_port(source->midi->client.sequencer, source->port.number, &now) &&
		(now.source != source->port.source || strcmp(now.client, source->port.client) != 0 ||
			strcmp(now.name, source->port.name) != 0)) {
		remove_source(source);
	}
}

static void handle_announcement(struct midi *midi, const snd_seq_event_t *message) {
	struct midi_source *source = find_source(midi, message->data.addr);
	struct midi_port port;
	switch (message->type) {
	case SND_SEQ_EVENT_PORT_EXIT:
		if (source && source->subscribed) {
			log_info("%s has gone", source->port.client);
		}
		if (source) {
			remove_source(source);
		}
		break;
	case SND_SEQ_EVENT_PORT_START:
		if (midi_find_port(midi->client.sequencer, message->data.addr, &port) && port.source) {
			add_if_new(midi, &port);
		}
		break;
	case SND_SEQ_EVENT_PORT_CHANGE:
	case SND_SEQ_EVENT_CLIENT_CHANGE:
		each_source(midi, remove_if_changed);
		midi_each_source(midi->client.sequencer, add_if_new, midi);
		break;
	default:
		break;
	}
}

static void handle_message(
	struct midi *midi, const snd_seq_event_t *message, struct midi_clocks clocks) {
	struct event events[MIDI_DECODED_MAX];
	int count = midi_decode(message, events);
	struct midi_source *source = find_source(midi, message->source);
	if (!source && count > 0) {
		/* Another program has connected this port to us, or it sends directly. It may be gone. */
		struct midi_port port;
		midi_find_port(midi->client.sequencer, message->source, &port);
		source = add_source(midi, &port);
	}
	for (int i = 0; source && source->slot != NO_SLOT && i < count; i++) {
		events[i].slot = source->slot;
		events[i].time = midi_arrival(clocks, message);
		midi->sink.handle(midi->sink.data, &events[i]);
	}
}

static void report_loss(struct midi_source *source) {
	const struct midi *midi = source->midi;
	struct midi_port now;
	/* A port that accepts a second subscription has been unplugged and replugged. */
	if (!midi_find_port(midi->client.sequencer, source->port.number, &now) ||
		(source->subscribed && subscribe(source) != -EBUSY)) {
		remove_source(source);
	} else if (source->slot != NO_SLOT) {
		midi->sink.handle(midi->sink.data,
			&(struct event){.kind = EVENT_LOST, .slot = source->slot, .time = clock_now()});
	}
}

/* The kernel has emptied the queue. Note-offs may have been in it, and announcements too. */
static void recover_from_overrun(struct midi *midi) {
	if (!midi->warned_overrun) {
		log_warning("events came faster than frames could take them, and some were lost");
		midi->warned_overrun = true;
	}
	each_source(midi, report_loss);
	each_source(midi, remove_if_changed);
	midi_each_source(midi->client.sequencer, add_if_new, midi);
}

static void close_sequencer(struct midi *midi) {
	each_source(midi, remove_source);
	midi->reader = sd_event_source_disable_unref(midi->reader);
	midi_client_close(&midi->client);
}

static void retry_later(struct midi *midi, int error) {
	close_sequencer(midi);
	loop_set_timer(midi->retry, clock_now() + RETRY_INTERVAL);
	if (!midi->warned_unavailable) {
		log_warning("no MIDI until " MIDI_SEQUENCER_PATH " can be used (%s); %s", strerror(error),
			midi_advice(error));
		midi->warned_unavailable = true;
	}
}

/* Reads the kernel's queue only once, so that a flood cannot keep a frame waiting. */
static void read_queue(struct midi *midi, bool dead) {
	snd_seq_t *sequencer = midi->client.sequencer;
	struct midi_clocks clocks = {0};
	do {
		snd_seq_event_t *message = NULL;
		int result = snd_seq_event_input(sequencer, &message);
		if (result == -ENOSPC) {
			recover_from_overrun(midi);
		} else if (result < 0) {
			if (result != -EAGAIN || dead) {
				retry_later(midi, -result);
			}
			return;
		} else if (message->source.client == SND_SEQ_CLIENT_SYSTEM) {
			handle_announcement(midi, message);
		} else {
			clocks = clocks.now ? clocks : midi_client_clocks(&midi->client);
			handle_message(midi, message, clocks);
		}
	} while (snd_seq_event_input_pending(sequencer, 0) > 0);
}

static void on_readable(void *data) {
	struct midi *midi = data;
	read_queue(midi, loop_reader_is_dead(midi->reader));
}

static void try_to_open(void *data) {
	struct midi *midi = data;
	int error = midi_client_open(&midi->client, midi->name);
	if (!error) {
		struct pollfd descriptor = {.fd = -1};
		snd_seq_poll_descriptors(midi->client.sequencer, &descriptor, 1, POLLIN);
		midi->reader = loop_add_reader(midi->loop, descriptor.fd, on_readable, midi);
		error = midi->reader ? 0 : errno;
	}
	if (error) {
		retry_later(midi, error);
	} else {
		/* Announcements are already coming, so that no device can slip in between. */
		midi_each_source(midi->client.sequencer, add_if_new, midi);
	}
}

struct midi *midi_create(sd_event *loop, struct event_sink sink, const char *name) {
	struct midi *midi = calloc(1, sizeof(*midi));
	if (midi) {
		midi->loop = loop;
		midi->sink = sink;
		midi->name = name;
		midi->retry = loop_add_timer(loop, try_to_open, midi);
	}
	if (!midi || !midi->retry) {
		log_errno("cannot set up MIDI");
		free(midi);
		return NULL;
	}
	try_to_open(midi);
	return midi;
}

void midi_destroy(struct midi *midi) {
	if (!midi) {
		return;
	}
	close_sequencer(midi);
	sd_event_source_disable_unref(midi->retry);
	snd_config_update_free_global();
	free(midi);
}

void midi_poll(struct midi *midi) {
	if (midi && midi->reader) {
		read_queue(midi, false);
	}
}

void midi_reconsider(struct midi *midi) {
	if (midi) {
		each_source(midi, update_interest);
	}
}
