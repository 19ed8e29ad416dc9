#include "input/midi_decoder.h"
#include "unit.h"

static struct midi_decoder decoder;
static struct event last;
static int count;

static void record(void *data, const struct event *event) {
	(void)data;
	last = *event;
	count++;
}

static int reset(void **state) {
	(void)state;
	decoder = (struct midi_decoder){.sink.handle = record};
	count = 0;
	return 0;
}

/* Exactly one event since the last check, and it is this one. */
static void assert_event(enum event_kind kind, int channel, int code, int value) {
	assert_int_equal(count, 1);
	assert_int_equal(last.kind, kind);
	assert_int_equal(last.channel, channel);
	assert_int_equal(last.code, code);
	assert_int_equal(last.value, value);
	count = 0;
}

static void control(uint8_t type, uint8_t channel, unsigned code, int value) {
	midi_decode(&decoder,
		&(snd_seq_event_t){
			.type = type, .data.control = {.channel = channel, .param = code, .value = value}});
}

static void note(uint8_t type, uint8_t client, uint8_t code, uint8_t velocity) {
	midi_decode(&decoder,
		&(snd_seq_event_t){.type = type,
			.source.client = client,
			.data.note = {.note = code, .velocity = velocity}});
}

TEST(channels_count_from_one) {
	control(SND_SEQ_EVENT_CONTROLLER, 0, 16, 64);
	assert_event(EVENT_MIDI_CC, 1, 16, 64);
	control(SND_SEQ_EVENT_CONTROLLER, 15, 127, 127);
	assert_event(EVENT_MIDI_CC, 16, 127, 127);
}

TEST(both_kinds_of_note_off_are_a_release) {
	note(SND_SEQ_EVENT_NOTEON, 20, 60, 100);
	assert_event(EVENT_MIDI_NOTE, 1, 60, 100);
	note(SND_SEQ_EVENT_NOTEOFF, 20, 60, 127);
	assert_event(EVENT_MIDI_NOTE, 1, 60, 0);
	note(SND_SEQ_EVENT_NOTEON, 20, 60, 0);
	assert_event(EVENT_MIDI_NOTE, 1, 60, 0);
	midi_release_notes(&decoder, MIDI_EVERY_CLIENT);
	assert_int_equal(count, 0);
}

TEST(other_messages_and_impossible_values_are_dropped) {
	control(SND_SEQ_EVENT_PITCHBEND, 0, 0, 5);
	control(SND_SEQ_EVENT_CLOCK, 0, 0, 0);
	control(SND_SEQ_EVENT_CONTROLLER, 16, 0, 0);
	control(SND_SEQ_EVENT_CONTROLLER, 0, 128, 0);
	control(SND_SEQ_EVENT_CONTROLLER, 0, 0, 128);
	control(SND_SEQ_EVENT_CONTROLLER, 0, 0, -1);
	note(SND_SEQ_EVENT_NOTEON, 20, 200, 1);
	assert_int_equal(count, 0);
}

TEST(an_unplugged_device_releases_only_its_own_notes) {
	note(SND_SEQ_EVENT_NOTEON, 20, 60, 127);
	note(SND_SEQ_EVENT_NOTEON, 24, 61, 127);
	count = 0;
	midi_release_notes(&decoder, 24);
	assert_event(EVENT_MIDI_NOTE, 1, 61, 0);
	midi_release_notes(&decoder, MIDI_EVERY_CLIENT);
	assert_event(EVENT_MIDI_NOTE, 1, 60, 0);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup(channels_count_from_one, reset),
		cmocka_unit_test_setup(both_kinds_of_note_off_are_a_release, reset),
		cmocka_unit_test_setup(other_messages_and_impossible_values_are_dropped, reset),
		cmocka_unit_test_setup(an_unplugged_device_releases_only_its_own_notes, reset),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
