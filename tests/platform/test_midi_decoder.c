#include <limits.h>

#include "input/midi/client.h"
#include "input/midi/decoder.h"
#include "unit.h"

static struct event events[MIDI_DECODED_MAX];

static void assert_event(int index, enum event_kind kind, int channel, int code, int value) {
	assert_int_equal(events[index].kind, kind);
	assert_int_equal(events[index].channel, channel);
	assert_int_equal(events[index].code, code);
	assert_int_equal(events[index].value, value);
}

static int control(uint8_t type, uint8_t channel, unsigned code, int value) {
	return midi_decode(&(snd_seq_event_t){.type = type,
						   .data.control = {.channel = channel, .param = code, .value = value}},
		events);
}

static int note(uint8_t type, uint8_t code, uint8_t velocity) {
	return midi_decode(
		&(snd_seq_event_t){.type = type, .data.note = {.note = code, .velocity = velocity}},
		events);
}

/* Bytes from a cable, as ALSA parses them, make exactly this event. */
static void assert_bytes(
	const char *bytes, long count, enum event_kind kind, int channel, int code, int value) {
	snd_midi_event_t *parser;
	snd_seq_event_t message = {0};
	assert_int_equal(snd_midi_event_new(16, &parser), 0);
	assert_int_equal(
		snd_midi_event_encode(parser, (const unsigned char *)bytes, count, &message), count);
	snd_midi_event_free(parser);
	assert_int_equal(midi_decode(&message, events), 1);
	assert_event(0, kind, channel, code, value);
}

#define BYTES(text, ...) assert_bytes(text, sizeof(text) - 1, __VA_ARGS__)

TEST(channels_count_from_one) {
	BYTES("\xb0\x10\x40", EVENT_MIDI_CC, 1, 16, 64);
	BYTES("\xbf\x7f\x7f", EVENT_MIDI_CC, 16, 127, 127);
}

TEST(both_kinds_of_note_off_are_a_release) {
	BYTES("\x90\x3c\x64", EVENT_MIDI_NOTE, 1, 60, 100);
	BYTES("\x80\x3c\x7f", EVENT_MIDI_NOTE, 1, 60, 0);
	BYTES("\x90\x3c\x00", EVENT_MIDI_NOTE, 1, 60, 0);
}

TEST(pitch_bend_is_signed) {
	BYTES("\xe1\x00\x00", EVENT_MIDI_BEND, 2, 0, -8192);
	BYTES("\xe1\x00\x40", EVENT_MIDI_BEND, 2, 0, 0);
	BYTES("\xe1\x7f\x7f", EVENT_MIDI_BEND, 2, 0, 8191);
	assert_int_equal(events[0].min, -8192);
	assert_int_equal(events[0].max, 8191);
}

TEST(aftertouch_and_program_change) {
	BYTES("\xd2\x21", EVENT_MIDI_PRESSURE, 3, 0, 33);
	BYTES("\xa2\x3c\x21", EVENT_MIDI_KEY_PRESSURE, 3, 60, 33);
	BYTES("\xc2\x05", EVENT_MIDI_PROGRAM, 3, 5, 5);
}

TEST(clock_and_transport_have_no_channel) {
	BYTES("\xf8", EVENT_MIDI_CLOCK, 0, 0, 0);
	BYTES("\xfa", EVENT_MIDI_START, 0, 0, 0);
	BYTES("\xfb", EVENT_MIDI_CONTINUE, 0, 0, 0);
	BYTES("\xfc", EVENT_MIDI_STOP, 0, 0, 0);
	BYTES("\xf2\x02\x01", EVENT_MIDI_POSITION, 0, 0, 130);
}

TEST(a_wide_message_from_a_program_becomes_what_a_cable_carries) {
	assert_int_equal(control(SND_SEQ_EVENT_CONTROL14, 0, 7, 5 * 128 + 3), 2);
	assert_event(0, EVENT_MIDI_CC, 1, 7, 5);
	assert_event(1, EVENT_MIDI_CC, 1, 39, 3);
	assert_int_equal(control(SND_SEQ_EVENT_CONTROL14, 0, 70, 9), 1);
	assert_event(0, EVENT_MIDI_CC, 1, 70, 9);
	assert_int_equal(control(SND_SEQ_EVENT_NONREGPARAM, 1, 300, 16383), 4);
	assert_event(0, EVENT_MIDI_CC, 2, 99, 2);
	assert_event(1, EVENT_MIDI_CC, 2, 98, 44);
	assert_event(2, EVENT_MIDI_CC, 2, 6, 127);
	assert_event(3, EVENT_MIDI_CC, 2, 38, 127);
	assert_int_equal(control(SND_SEQ_EVENT_REGPARAM, 0, 0, 0), 4);
	assert_event(0, EVENT_MIDI_CC, 1, 101, 0);
}

TEST(other_messages_and_impossible_values_are_dropped) {
	assert_false(control(SND_SEQ_EVENT_SENSING, 0, 0, 0));
	assert_false(control(SND_SEQ_EVENT_CONTROLLER, 16, 0, 0));
	assert_false(control(SND_SEQ_EVENT_CONTROLLER, 0, 128, 0));
	assert_false(control(SND_SEQ_EVENT_CONTROLLER, 0, UINT_MAX, 0));
	assert_false(control(SND_SEQ_EVENT_CONTROLLER, 0, 0, 128));
	assert_false(control(SND_SEQ_EVENT_CONTROLLER, 0, 0, -1));
	assert_false(control(SND_SEQ_EVENT_CONTROL14, 0, 0, 16384));
	assert_false(control(SND_SEQ_EVENT_NONREGPARAM, 0, 16384, 0));
	assert_false(control(SND_SEQ_EVENT_NONREGPARAM, 0, 0, INT_MIN));
	assert_false(control(SND_SEQ_EVENT_PITCHBEND, 0, 0, 8192));
	assert_false(control(SND_SEQ_EVENT_PGMCHANGE, 0, 0, -1));
	assert_false(control(SND_SEQ_EVENT_SONGPOS, 0, 0, -1));
	assert_false(note(SND_SEQ_EVENT_NOTEON, 200, 1));
	assert_false(note(SND_SEQ_EVENT_NOTEON, 60, 128));
}

TEST(a_led_is_put_out_by_a_note_on) {
	snd_seq_event_t message;
	struct event led = {.kind = EVENT_MIDI_NOTE, .channel = 7, .code = 3};
	assert_true(midi_encode(&led, &message));
	assert_int_equal(message.type, SND_SEQ_EVENT_NOTEON);
	assert_int_equal(midi_decode(&message, events), 1);
	assert_event(0, EVENT_MIDI_NOTE, 7, 3, 0);

	led = (struct event){.kind = EVENT_MIDI_CC, .channel = 16, .code = 41, .value = 127};
	assert_true(midi_encode(&led, &message));
	assert_int_equal(midi_decode(&message, events), 1);
	assert_event(0, EVENT_MIDI_CC, 16, 41, 127);

	assert_false(midi_encode(&(struct event){.kind = EVENT_MIDI_CC, .channel = 0}, &message));
	assert_false(midi_encode(&(struct event){.kind = EVENT_LED, .channel = 1}, &message));
}

TEST(messages_read_together_keep_their_own_times) {
	const struct midi_clocks clocks = {.now = 90000000000, .queue = 2500000000};
	snd_seq_event_t message = {.flags = SND_SEQ_TIME_STAMP_REAL, .time.time = {2, 480000000}};
	assert_int_equal(midi_arrival(clocks, &message), clocks.now - 20000000);
	message.time.time.tv_sec = 3;
	assert_int_equal(midi_arrival(clocks, &message), clocks.now);
	assert_int_equal(midi_arrival(clocks, &(snd_seq_event_t){.time.tick = 1}), clocks.now);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(channels_count_from_one),
		cmocka_unit_test(both_kinds_of_note_off_are_a_release),
		cmocka_unit_test(pitch_bend_is_signed),
		cmocka_unit_test(aftertouch_and_program_change),
		cmocka_unit_test(clock_and_transport_have_no_channel),
		cmocka_unit_test(a_wide_message_from_a_program_becomes_what_a_cable_carries),
		cmocka_unit_test(other_messages_and_impossible_values_are_dropped),
		cmocka_unit_test(a_led_is_put_out_by_a_note_on),
		cmocka_unit_test(messages_read_together_keep_their_own_times),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
