#define LOG_MODULE "midi"
#include "input/midi.h"

#include <limits.h>
#include <poll.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/loop.h"
#include "input/midi_decoder.h"

#define SEQUENCER_PATH "/dev/snd/seq"
#define RETRY_INTERVAL (2 * NS_PER_SECOND)
/* The most that the kernel allows. Its default of 200 overruns in one slow frame. */
#define POOL_EVENTS 2000

struct midi {
	sd_event *loop;
	struct midi_decoder decoder;
	snd_seq_t *sequencer;
	int port;
	snd_seq_client_info_t *client_info;
	snd_seq_port_info_t *port_info;
	sd_event_source *reader, *retry;
	bool told_unavailable, told_overrun;
};

/* Subscribes to the port in `port_info`, of the client in `client_info`, if it is a source. */
static void subscribe(struct midi *midi) {
	const unsigned readable = SND_SEQ_PORT_CAP_READ | SND_SEQ_PORT_CAP_SUBS_READ;
	unsigned capability = snd_seq_port_info_get_capability(midi->port_info);
	const snd_seq_addr_t *address = snd_seq_port_info_get_addr(midi->port_info);
	const char *name = snd_seq_client_info_get_name(midi->client_info);
	/* Midi Through repeats whatever is routed into it, so those events would come twice. */
	if ((capability & (readable | SND_SEQ_PORT_CAP_NO_EXPORT)) != readable ||
		address->client == SND_SEQ_CLIENT_SYSTEM ||
		address->client == snd_seq_client_id(midi->sequencer) || strstr(name, "Midi Through")) {
		return;
	}
	int result = snd_seq_connect_from(midi->sequencer, midi->port, address->client, address->port);
	if (result == 0) {
		log_info("listening to %s (%d:%d)", name, address->client, address->port);
	} else if (result != -EBUSY) { /* which means that we already are */
		log_write(LOG_LEVEL_WARNING, LOG_MODULE, -result, "cannot listen to %s", name);
	}
}

static void subscribe_to_all(struct midi *midi) {
	snd_seq_client_info_set_client(midi->client_info, -1);
	while (snd_seq_query_next_client(midi->sequencer, midi->client_info) >= 0) {
		snd_seq_port_info_set_client(
			midi->port_info, snd_seq_client_info_get_client(midi->client_info));
		snd_seq_port_info_set_port(midi->port_info, -1);
		while (snd_seq_query_next_port(midi->sequencer, midi->port_info) >= 0) {
			subscribe(midi);
		}
	}
}

static void handle_announcement(struct midi *midi, const snd_seq_event_t *message) {
	snd_seq_addr_t address = message->data.addr;
	if (message->type == SND_SEQ_EVENT_PORT_EXIT) {
		midi_release_notes(&midi->decoder, address.client);
	} else if ((message->type == SND_SEQ_EVENT_PORT_START ||
				   message->type == SND_SEQ_EVENT_PORT_CHANGE) &&
		snd_seq_get_any_client_info(midi->sequencer, address.client, midi->client_info) == 0 &&
		snd_seq_get_any_port_info(midi->sequencer, address.client, address.port, midi->port_info) ==
			0) {
		subscribe(midi);
	}
}

/* The kernel has emptied the queue. Note-offs may have been in it, and announcements too. */
static void recover_from_overrun(struct midi *midi) {
	if (!midi->told_overrun) {
		log_warning("events came faster than frames could take them, and some were lost");
		midi->told_overrun = true;
	}
	midi_release_notes(&midi->decoder, MIDI_EVERY_CLIENT);
	subscribe_to_all(midi);
}

static void close_sequencer(struct midi *midi) {
	midi->reader = sd_event_source_disable_unref(midi->reader);
	if (midi->sequencer) {
		snd_seq_close(midi->sequencer);
		midi->sequencer = NULL;
	}
}

static void retry_later(struct midi *midi, int error) {
	close_sequencer(midi);
	midi_release_notes(&midi->decoder, MIDI_EVERY_CLIENT);
	loop_set_timer(midi->retry, clock_now() + RETRY_INTERVAL);
	if (!midi->told_unavailable) {
		log_warning("no MIDI until " SEQUENCER_PATH " can be used (%s); %s", strerror(error),
			error == EACCES ? "run `sudo usermod -aG audio $USER`, then log in again"
							: "run `sudo modprobe snd-seq`");
		midi->told_unavailable = true;
	}
}

/* One read of the kernel's queue and no more, so that a flood cannot keep a frame waiting. */
static int on_readable(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)source;
	(void)fd;
	struct midi *midi = data;
	do {
		snd_seq_event_t *message = NULL;
		int result = snd_seq_event_input(midi->sequencer, &message);
		if (result == -ENOSPC) {
			recover_from_overrun(midi);
		} else if (result < 0) {
			if (result != -EAGAIN || (events & (EPOLLERR | EPOLLHUP))) {
				retry_later(midi, -result);
			}
			break;
		} else if (message->source.client == SND_SEQ_CLIENT_SYSTEM) {
			handle_announcement(midi, message);
		} else {
			midi_decode(&midi->decoder, message);
		}
	} while (snd_seq_event_input_pending(midi->sequencer, 0) > 0);
	return 0;
}

/* Returns 0 or an errno. */
static int open_sequencer(struct midi *midi) {
	/* Far cheaper than letting alsa-lib find out, which matters between two frames. */
	if (access(SEQUENCER_PATH, R_OK) != 0) {
		return errno;
	}
	int result = snd_seq_open(&midi->sequencer, "default", SND_SEQ_OPEN_INPUT, SND_SEQ_NONBLOCK);
	if (result < 0) {
		return -result;
	}
	snd_seq_set_client_name(midi->sequencer, "Throng");
	snd_seq_set_client_pool_input(midi->sequencer, POOL_EVENTS);
	snd_seq_set_input_buffer_size(midi->sequencer, POOL_EVENTS * sizeof(snd_seq_event_t));
	midi->port = snd_seq_create_simple_port(midi->sequencer, "in",
		SND_SEQ_PORT_CAP_WRITE | SND_SEQ_PORT_CAP_SUBS_WRITE,
		SND_SEQ_PORT_TYPE_MIDI_GENERIC | SND_SEQ_PORT_TYPE_APPLICATION);
	if (midi->port < 0) {
		return -midi->port;
	}
	/* Announcements first and the list second, so that no device can slip in between. */
	result = snd_seq_connect_from(
		midi->sequencer, midi->port, SND_SEQ_CLIENT_SYSTEM, SND_SEQ_PORT_SYSTEM_ANNOUNCE);
	if (result < 0) {
		return -result;
	}
	subscribe_to_all(midi);

	struct pollfd descriptor = {.fd = -1};
	snd_seq_poll_descriptors(midi->sequencer, &descriptor, 1, POLLIN);
	midi->reader = loop_add_reader(midi->loop, descriptor.fd, on_readable, midi);
	return midi->reader ? 0 : errno;
}

static void try_to_open(struct midi *midi) {
	int error = open_sequencer(midi);
	if (error) {
		retry_later(midi, error);
	}
}

static int on_retry(sd_event_source *source, uint64_t time, void *data) {
	(void)source;
	(void)time;
	try_to_open(data);
	return 0;
}

static void ignore_complaint(
	const char *file, int line, const char *function, int error, const char *format, ...) {
	(void)file;
	(void)line;
	(void)function;
	(void)error;
	(void)format;
}

struct midi *midi_create(sd_event *loop, struct event_sink sink) {
	struct midi *midi = calloc(1, sizeof(*midi));
	if (midi) {
		midi->loop = loop;
		midi->decoder.sink = sink;
		midi->retry = loop_add_timer(loop, on_retry, midi);
	}
	if (!midi || !midi->retry || snd_seq_client_info_malloc(&midi->client_info) < 0 ||
		snd_seq_port_info_malloc(&midi->port_info) < 0) {
		log_errno("cannot set up MIDI");
		midi_destroy(midi);
		return NULL;
	}
	/* alsa-lib would otherwise print on every retry. Its errors reach us as results too. */
	snd_lib_error_set_handler(ignore_complaint);
	if (sink.wants(sink.data, &(struct device){.name = "", .port = "", .address = ""})) {
		try_to_open(midi);
	}
	return midi;
}

void midi_destroy(struct midi *midi) {
	if (!midi) {
		return;
	}
	close_sequencer(midi);
	sd_event_source_disable_unref(midi->retry);
	snd_seq_client_info_free(midi->client_info);
	snd_seq_port_info_free(midi->port_info);
	snd_config_update_free_global();
	free(midi);
}

void midi_each_device(struct midi *midi, void (*visit)(void *data, const char *name), void *data) {
	snd_seq_query_subscribe_t *query;
	if (!midi || !midi->sequencer || snd_seq_query_subscribe_malloc(&query) < 0) {
		return;
	}
	snd_seq_addr_t own = {
		(unsigned char)snd_seq_client_id(midi->sequencer), (unsigned char)midi->port};
	snd_seq_query_subscribe_set_root(query, &own);
	snd_seq_query_subscribe_set_type(query, SND_SEQ_QUERY_SUBS_WRITE);
	/* A device may have several ports. */
	bool named[UCHAR_MAX + 1] = {[SND_SEQ_CLIENT_SYSTEM] = true};
	for (int i = 1; snd_seq_query_port_subscribers(midi->sequencer, query) >= 0; i++) {
		int client = snd_seq_query_subscribe_get_addr(query)->client;
		if (!named[client] &&
			snd_seq_get_any_client_info(midi->sequencer, client, midi->client_info) == 0) {
			named[client] = true;
			visit(data, snd_seq_client_info_get_name(midi->client_info));
		}
		snd_seq_query_subscribe_set_index(query, i);
	}
	snd_seq_query_subscribe_free(query);
}

void midi_reconsider(struct midi *midi) {
	if (midi && !midi->sequencer) {
		try_to_open(midi);
	}
}

void midi_set_sink(struct midi *midi, struct event_sink sink) {
	if (midi) {
		midi->decoder.sink = sink;
		midi_reconsider(midi);
	}
}
