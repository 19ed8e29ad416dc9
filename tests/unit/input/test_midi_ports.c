/* Which sequencer ports are listened to. The calls that would ask the kernel are replaced here. */
#include "unit.h"

#include "input/midi/ports.h"

#define DUPLEX \
	(SND_SEQ_PORT_CAP_READ | SND_SEQ_PORT_CAP_SUBS_READ | SND_SEQ_PORT_CAP_WRITE | \
		SND_SEQ_PORT_CAP_SUBS_WRITE | SND_SEQ_PORT_CAP_DUPLEX)
#define KERNEL_CAP_UMP_ENDPOINT 0x200

static const char *client_name;
static unsigned port_capability;

int snd_seq_client_id(snd_seq_t *handle) {
	(void)handle;
	return 128;
}

int snd_seq_get_any_client_info(snd_seq_t *handle, int client, snd_seq_client_info_t *info) {
	(void)handle;
	(void)client;
	snd_seq_client_info_set_name(info, client_name);
	return 0;
}

int snd_seq_get_any_port_info(snd_seq_t *handle, int client, int port, snd_seq_port_info_t *info) {
	(void)handle;
	(void)client;
	(void)port;
	snd_seq_port_info_set_capability(info, port_capability);
	return 0;
}

static bool is_source(const char *name, unsigned char number, unsigned capability) {
	client_name = name;
	port_capability = capability;
	struct midi_port port;
	assert_true(midi_find_port(NULL, (snd_seq_addr_t){24, number}, &port));
	return port.source;
}

TEST(a_port_that_repeats_others_is_not_listened_to) {
	assert_true(is_source("A MIDI 1.0 device", 0, DUPLEX));
	assert_true(is_source("A MIDI 2.0 device", 1, DUPLEX));
	assert_false(is_source("A MIDI 2.0 device", 0, DUPLEX | KERNEL_CAP_UMP_ENDPOINT));
	assert_false(is_source("Midi Through", 0, DUPLEX));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_port_that_repeats_others_is_not_listened_to),
	};
	return RUN_TESTS(tests);
}
