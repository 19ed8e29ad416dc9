/* Sets up the sequencer client's ports and timestamp queue, and sends messages from it. */
#include "input/midi/client.h"

#include "base/clock.h"
#include "input/midi/decoder.h"
#include "input/midi/ports.h"

/* The most that the kernel allows. Its default of 200 overruns in one slow frame. */
#define POOL_EVENTS 2000
/* The lowest rate that the kernel allows. Timestamps stay exact, as they do not count ticks. */
#define QUEUE_HZ 10

static int start_queue(snd_seq_t *sequencer) {
	int queue = snd_seq_alloc_queue(sequencer);
	snd_seq_queue_timer_t *timer;
	snd_seq_queue_timer_alloca(&timer);
	if (queue >= 0 && snd_seq_get_queue_timer(sequencer, queue, timer) == 0) {
		snd_seq_queue_timer_set_resolution(timer, QUEUE_HZ);
		snd_seq_set_queue_timer(sequencer, queue, timer);
		snd_seq_start_queue(sequencer, queue, NULL);
		snd_seq_drain_output(sequencer);
	}
	return queue;
}

static int create_input(const struct midi_client *client) {
	snd_seq_port_info_t *info;
	snd_seq_port_info_alloca(&info);
	snd_seq_port_info_set_name(info, "in");
	snd_seq_port_info_set_capability(info, SND_SEQ_PORT_CAP_WRITE | SND_SEQ_PORT_CAP_SUBS_WRITE);
	snd_seq_port_info_set_type(
		info, SND_SEQ_PORT_TYPE_MIDI_GENERIC | SND_SEQ_PORT_TYPE_APPLICATION);
	snd_seq_port_info_set_midi_channels(info, MIDI_CHANNELS);
	if (client->queue >= 0) {
		snd_seq_port_info_set_timestamping(info, 1);
		snd_seq_port_info_set_timestamp_real(info, 1);
		snd_seq_port_info_set_timestamp_queue(info, client->queue);
	}
	int result = snd_seq_create_port(client->sequencer, info);
	return result < 0 ? result : snd_seq_port_info_get_port(info);
}

int midi_client_open(struct midi_client *client, const char *name) {
	int error = midi_open_sequencer(&client->sequencer);
	if (error) {
		return error;
	}
	snd_seq_t *sequencer = client->sequencer;
	snd_seq_set_client_name(sequencer, name);
	snd_seq_set_client_pool_input(sequencer, POOL_EVENTS);
	snd_seq_set_input_buffer_size(sequencer, POOL_EVENTS * sizeof(snd_seq_event_t));
	client->queue = start_queue(sequencer);
	client->in = create_input(client);
	if (client->in < 0) {
		return -client->in;
	}
	/* This port is not exported, or a second player would take our LEDs for a controller. */
	client->out = snd_seq_create_simple_port(sequencer, "lamps",
		SND_SEQ_PORT_CAP_READ | SND_SEQ_PORT_CAP_NO_EXPORT, SND_SEQ_PORT_TYPE_APPLICATION);
	if (client->out < 0) {
		return -client->out;
	}
	return -snd_seq_connect_from(
		sequencer, client->in, SND_SEQ_CLIENT_SYSTEM, SND_SEQ_PORT_SYSTEM_ANNOUNCE);
}

void midi_client_close(struct midi_client *client) {
	if (client->sequencer) {
		snd_seq_close(client->sequencer);
		client->sequencer = NULL;
	}
}

static int64_t to_ns(const snd_seq_real_time_t *time) {
	return time->tv_sec * NS_PER_SECOND + time->tv_nsec;
}

struct midi_clocks midi_client_clocks(const struct midi_client *client) {
	snd_seq_queue_status_t *status;
	snd_seq_queue_status_alloca(&status);
	bool known = client->queue >= 0 &&
		snd_seq_get_queue_status(client->sequencer, client->queue, status) == 0;
	return (struct midi_clocks){
		.now = clock_now(), .queue = known ? to_ns(snd_seq_queue_status_get_real_time(status)) : 0};
}

int64_t midi_arrival(struct midi_clocks clocks, const snd_seq_event_t *message) {
	int64_t age = snd_seq_ev_is_real(message) ? clocks.queue - to_ns(&message->time.time) : 0;
	return age > 0 ? clocks.now - age : clocks.now;
}

bool midi_client_send(
	const struct midi_client *client, snd_seq_addr_t destination, const struct event *event) {
	snd_seq_event_t message;
	if (!midi_encode(event, &message)) {
		return false;
	}
	snd_seq_ev_set_source(&message, client->out);
	snd_seq_ev_set_dest(&message, destination.client, destination.port);
	snd_seq_ev_set_direct(&message);
	return snd_seq_event_output_direct(client->sequencer, &message) >= 0;
}
