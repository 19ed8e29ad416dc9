/* The `osc` group, and OSC packets. No socket is opened here. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "input/osc/packet.h"

#define OSC(settings) PRESET("") "osc = { " settings " };"

static struct tally {
	int messages, refusals;
	double sum;
	size_t letters;
} tally;

static void on_message(void *data, const struct osc_message *message) {
	(void)data;
	tally.messages++;
	for (int i = 0; i < message->count; i++) {
		assert_true(isfinite(message->arguments[i].number));
		tally.sum += message->arguments[i].number;
		tally.letters += message->arguments[i].text ? strlen(message->arguments[i].text) : 0;
	}
}

static void on_refusal(void *data, const char *address, const char *why) {
	(void)data;
	assert_true(why[0] && (!address || address[0] == '/'));
	tally.refusals++;
}

/* From a copy of just that size, so that a sanitizer sees any read beyond it. */
static void read_packet(const char *bytes, size_t size) {
	char *copy = malloc(size ? size : 1);
	assert_non_null(copy);
	memcpy(copy, bytes, size);
	tally = (struct tally){0};
	osc_packet_read(copy, size, &(struct osc_reader){on_message, on_refusal, NULL});
	free(copy);
}

static size_t write_sample(char *bytes) {
	const struct osc_message message = {"/throng/sample", 3,
		{{OSC_FLOAT, .number = 0.5}, {OSC_TEXT, .text = "dusk"}, {OSC_INTEGER, .number = -3}}};
	return osc_packet_write(&message, bytes, OSC_PACKET_MAX);
}

static size_t wrap_in_bundle(char *bytes, size_t size) {
	const char head[20] = {'#', 'b', 'u', 'n', 'd', 'l', 'e', [18] = (char)(size >> 8), (char)size};
	memmove(bytes + sizeof(head), bytes, size);
	memcpy(bytes, head, sizeof(head));
	return size + sizeof(head);
}

TEST(messages_come_out_of_bundles_to_a_limited_depth) {
	char bytes[OSC_PACKET_MAX];
	size_t size = write_sample(bytes);
	for (int depth = 0; depth <= 8; depth++) {
		read_packet(bytes, size);
		assert_true(tally.messages == 1 && tally.refusals == 0 && tally.letters == 4);
		assert_exactly(tally.sum, -2.5);
		size = wrap_in_bundle(bytes, size);
	}
	read_packet(bytes, size);
	assert_true(tally.messages == 0 && tally.refusals == 1);
}

TEST(a_damaged_packet_is_read_or_refused) {
	char whole[OSC_PACKET_MAX], bytes[OSC_PACKET_MAX];
	size_t size = wrap_in_bundle(whole, write_sample(whole));
	for (size_t cut = 0; cut < size; cut++) {
		read_packet(whole, cut);
		assert_int_equal(tally.messages, 0);
		for (int byte = 0; byte <= UINT8_MAX; byte++) {
			memcpy(bytes, whole, size);
			bytes[cut] = (char)byte;
			read_packet(bytes, size);
			assert_true(tally.messages + tally.refusals > 0);
		}
	}
}

TEST(places_are_read_and_printed) {
	char text[NET_ADDRESS_TEXT_MAX];
	assert_int_equal(load(PRESET(""))->osc.listen.port, 0);
	assert_string_equal(net_address_text(&load(OSC(""))->osc.listen, text), "127.0.0.1:9000");
	char *form = printed(load(OSC("bind = \"::\"; send = [\"LocalHost:9001\", \"[::1]:9002\"];")));
	const struct osc_config *osc = &load(form)->osc;
	free(form);
	assert_string_equal(net_address_text(&osc->listen, text), "[::]:9000");
	assert_string_equal(net_address_text(&osc->send[0], text), "127.0.0.1:9001");
	assert_string_equal(net_address_text(&osc->send[1], text), "[::1]:9002");
}

TEST(mistaken_places_are_refused) {
	static const struct refusal refusals[] = {
		{OSC("bind = \"everywhere\";"), "is not an address; write \"0.0.0.0\""},
		{OSC("send = \"127.0.0.1\";"), "is not an address and a port"},
		{OSC("send = \"127.0.0.1:70000\";"), "is not an address and a port"},
		{OSC("send = \":9001\";"), "is not an address and a port"},
		{OSC("send = \"[]:9001\";"), "is not an address and a port"},
		{OSC("send = \"localhost:9000\";"), "where Throng itself listens"},
		{OSC("send = \"192.0.2.1:9001\";"), "write bind = \"0.0.0.0\""},
		{OSC("send = \"[::1]:9001\";"), "write bind = \"::\""},
	};
	assert_refusals(refusals, COUNT_OF(refusals));
}

static bool is_near(uint8_t a, uint8_t b) {
	struct net_address place = net_address_from_ipv4((const uint8_t[]){a, b, 2, 1}, 1);
	return net_is_private(&place);
}

TEST(only_private_networks_are_near) {
	assert_true(is_near(127, 0) && is_near(10, 9) && is_near(172, 31) && is_near(192, 168));
	assert_false(is_near(192, 0) || is_near(172, 32) || is_near(224, 0) || is_near(253, 0));
	assert_true(net_is_private(&(struct net_address){{0xfd}, 1}));
	assert_false(net_is_private(&(struct net_address){{0x20, 0x01, 0x0d, 0xb8}, 1}));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(messages_come_out_of_bundles_to_a_limited_depth),
		cmocka_unit_test(a_damaged_packet_is_read_or_refused),
		cmocka_unit_test(places_are_read_and_printed),
		cmocka_unit_test(mistaken_places_are_refused),
		cmocka_unit_test(only_private_networks_are_near),
	};
	return RUN_TESTS(tests);
}
