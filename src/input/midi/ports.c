/* Queries the ALSA sequencer for its clients and ports, and for what each port allows. */
#include "input/midi/ports.h"

#include "base/utf8.h"

#define READABLE (SND_SEQ_PORT_CAP_READ | SND_SEQ_PORT_CAP_SUBS_READ)
#define WRITABLE (SND_SEQ_PORT_CAP_WRITE | SND_SEQ_PORT_CAP_SUBS_WRITE)
/* The kernel's SNDRV_SEQ_PORT_CAP_UMP_ENDPOINT, which Debian 12's alsa-lib does not name. */
#define UMP_ENDPOINT (1U << 9)

static void ignore_message(
	const char *file, int line, const char *function, int error, const char *format, ...) {
	(void)file;
	(void)line;
	(void)function;
	(void)error;
	(void)format;
}

int midi_open_sequencer(snd_seq_t **sequencer) {
	/* This check is far quicker than a failing snd_seq_open, and retries run between frames. */
	if (access(MIDI_SEQUENCER_PATH, R_OK | W_OK) != 0) {
		return errno;
	}
	/* alsa-lib would otherwise print on every retry. Its errors reach us as results too. */
	snd_lib_error_set_handler(ignore_message);
	return -snd_seq_open(sequencer, "default", SND_SEQ_OPEN_DUPLEX, SND_SEQ_NONBLOCK);
}

const char *midi_advice(int error) {
	return error == EACCES ? "run `sudo usermod -aG audio $USER`, then log in again"
						   : "run `sudo modprobe snd-seq`";
}

static bool is_open_for(const snd_seq_port_info_t *info, unsigned use) {
	return (snd_seq_port_info_get_capability(info) & (use | SND_SEQ_PORT_CAP_NO_EXPORT)) == use;
}

bool midi_find_port(snd_seq_t *sequencer, snd_seq_addr_t number, struct midi_port *port) {
	*port = (struct midi_port){.number = number};
	snprintf(port->address, sizeof(port->address), "%d:%d", number.client, number.port);
	snd_seq_client_info_t *client;
	snd_seq_port_info_t *info;
	snd_seq_client_info_alloca(&client);
	snd_seq_port_info_alloca(&info);
	if (snd_seq_get_any_client_info(sequencer, number.client, client) < 0 ||
		snd_seq_get_any_port_info(sequencer, number.client, number.port, info) < 0) {
		return false;
	}
	snprintf(port->client, sizeof(port->client), "%s", snd_seq_client_info_get_name(client));
	snprintf(port->name, sizeof(port->name), "%s", snd_seq_port_info_get_name(info));
	utf8_make_printable(port->client);
	utf8_make_printable(port->name);
	/*
	 * Midi Through repeats whatever is routed into it, and a MIDI 2.0 device's endpoint port
	 * repeats its group ports, so those events would come twice.
	 */
	bool repeats = strstr(port->client, "Midi Through") ||
		(snd_seq_port_info_get_capability(info) & UMP_ENDPOINT);
	port->source = is_open_for(info, READABLE) && !repeats &&
		number.client != SND_SEQ_CLIENT_SYSTEM && number.client != snd_seq_client_id(sequencer);
	return true;
}

void midi_each_source(
	snd_seq_t *sequencer, void (*visit)(void *data, const struct midi_port *port), void *data) {
	snd_seq_client_info_t *client;
	snd_seq_port_info_t *info;
	snd_seq_client_info_alloca(&client);
	snd_seq_port_info_alloca(&info);
	snd_seq_client_info_set_client(client, -1);
	while (snd_seq_query_next_client(sequencer, client) >= 0) {
		snd_seq_port_info_set_client(info, snd_seq_client_info_get_client(client));
		snd_seq_port_info_set_port(info, -1);
		while (snd_seq_query_next_port(sequencer, info) >= 0) {
			struct midi_port port;
			if (midi_find_port(sequencer, *snd_seq_port_info_get_addr(info), &port) &&
				port.source) {
				visit(data, &port);
			}
		}
	}
}

/* Hardware has one port for both ways. A program tends to have one for each. */
bool midi_find_feedback_port(
	snd_seq_t *sequencer, snd_seq_addr_t source, snd_seq_addr_t *destination) {
	snd_seq_port_info_t *info;
	snd_seq_port_info_alloca(&info);
	snd_seq_port_info_set_client(info, source.client);
	snd_seq_port_info_set_port(info, -1);
	bool found = false;
	while (snd_seq_query_next_port(sequencer, info) >= 0) {
		bool same = snd_seq_port_info_get_port(info) == source.port;
		if (is_open_for(info, WRITABLE) && (same || (!found && !is_open_for(info, READABLE)))) {
			*destination = *snd_seq_port_info_get_addr(info);
			found = true;
		}
	}
	return found;
}

struct device midi_port_device(const struct midi_port *port) {
	return (struct device){
		.kind = DEVICE_MIDI, .name = port->client, .port = port->name, .address = port->address};
}
