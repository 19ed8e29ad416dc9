/* Taps, the MIDI clock, and what is locked to the beat. */
#include "modulation_fixture.h"

#define BAR_WAVE MODULATORS("{ source = sine; bars = 1; " BARE " }")
#define JITTER 0.004 /* s, either way */

/* The sender of the clock. */
static struct {
	int64_t now;
	double due; /* s */
	uint64_t ticks;
	int slot;
} sender;

static void send(enum event_kind kind, int value) {
	tempo_take_midi(
		&modulation->tempo, &(struct event){.kind = kind, .slot = sender.slot, .value = value});
}

static void start_with_sender(const char *text) {
	start(text);
	sender.now = 0;
	sender.due = 0.003;
	sender.ticks = 0;
	sender.slot = 0;
}

/* One frame, with the ticks that fall in it, from each of `senders`. */
static void clock_frame(double bpm, int64_t frame, int senders) {
	sender.now += frame;
	for (;;) {
		int64_t time = seconds_to_ns(sender.due + JITTER * (2 * random_unit(3, sender.ticks) - 1));
		if (time > sender.now) {
			break;
		}
		for (int slot = 0; slot < senders; slot++) {
			tempo_take_midi(&modulation->tempo,
				&(struct event){.kind = EVENT_MIDI_CLOCK, .slot = slot, .time = time});
		}
		sender.due += 60 / bpm / 24;
		sender.ticks++;
	}
	modulation_advance(modulation, frame);
}

static void run_clock(double bpm, double seconds) {
	for (int64_t time = 0; time < seconds_to_ns(seconds); time += FRAME) {
		clock_frame(bpm, FRAME, 1);
	}
}

static double in_bar(void) {
	struct beat beat = tempo_beat(&modulation->tempo);
	return beat.beat + beat.phase;
}

static void assert_tempo(double bpm, double tolerance, const char *source) {
	assert_near(tempo_beat(&modulation->tempo).bpm, bpm, tolerance);
	assert_string_equal(tempo_beat(&modulation->tempo).source, source);
}

TEST(a_live_tempo_outlasts_a_reload_unless_the_written_one_changes) {
	start(WITH("tempo = { bpm = 90; beats_a_bar = 3; };"));
	after(3);
	assert_near(in_bar(), 1.5, 1e-9);
	set("master.tempo", 140);
	reload(WITH("tempo = { bpm = 90; };"));
	assert_tempo(140, 0, "internal");
	reload(WITH("tempo = { bpm = 91; };"));
	assert_tempo(91, 0, "internal");
}

TEST(taps_set_the_tempo_and_the_bar) {
	start(BAR_WAVE);
	after(1.2);
	fire("tap");
	assert_tempo(120, 0, "internal");
	static const double intervals[] = {0.62, 0.57, 0.61, 0.6, 0.63, 0.57};
	for (size_t i = 0; i < COUNT_OF(intervals); i++) {
		assert_true(largest_step(energy(), intervals[i]) < 0.025);
		double last = energy();
		fire("tap");
		fire("tap"); /* a bounce */
		assert_exactly(energy(), last);
		assert_exactly(in_bar(), (double)((i + 1) % 4));
	}
	assert_tempo(100, 1e-9, "tap");
	after(5);
	assert_near(energy(), (1 + sin(TAU * in_bar() / 4)) / 2, 1e-9);
	fire("tap");
	assert_tempo(100, 1e-9, "tap");
	after(0.4);
	fire("tap");
	assert_tempo(150, 1e-9, "tap");
}

TEST(a_jittery_clock_gives_a_steady_beat) {
	static const double tempos[] = {128, 60, 174.5};
	for (size_t i = 0; i < COUNT_OF(tempos); i++) {
		start_with_sender(BAR_WAVE);
		send(EVENT_MIDI_START, 0);
		run_clock(tempos[i], 6);
		for (int frame = 0; frame < 3000; frame++) {
			double before = in_bar();
			clock_frame(tempos[i], FRAME, 2);
			double beats = (ns_to_seconds(sender.now) - 0.003) * tempos[i] / 60;
			assert_tempo(tempos[i], 0.5, "midi");
			assert_near(remainder(in_bar() - beats, 4) * 60 / tempos[i], 0, 0.005);
			assert_near(remainder(in_bar() - before, 4) * 6000 / tempos[i], 1, 0.03);
		}
	}
}

TEST(the_clock_is_followed_through_slow_frames_and_a_change) {
	start_with_sender(BAR_WAVE);
	send(EVENT_MIDI_START, 0);
	for (int frame = 0; frame < 10; frame++) {
		clock_frame(100, 1500 * NS_PER_MS, 1);
	}
	assert_tempo(100, 0.3, "midi");
	run_clock(150, 5);
	assert_tempo(150, 0.3, "midi");
	assert_near(remainder(in_bar() - (double)sender.ticks / 24, 4), 0, 0.06);
}

TEST(the_transport_places_the_bar) {
	start_with_sender(WITH("modulators = ( { source = beat; bars = 1; target = burst; } );"));
	run_clock(120, 1.3);
	send(EVENT_MIDI_START, 0);
	run_clock(120, 0.03);
	assert_int_equal(fired, 1);
	run_clock(120, 0.72);
	assert_near(in_bar(), 1.5, 0.06);
	send(EVENT_MIDI_STOP, 0);
	run_clock(120, 0.5);
	assert_near(in_bar(), 2.5, 0.06);
	send(EVENT_MIDI_CONTINUE, 0);
	run_clock(120, 0.25);
	assert_near(in_bar(), 2, 0.08);
	send(EVENT_MIDI_STOP, 0);
	send(EVENT_MIDI_POSITION, 16 * 9 + 12);
	run_clock(120, 0.1);
	send(EVENT_MIDI_CONTINUE, 0);
	run_clock(120, 0.25);
	assert_near(in_bar(), 3.5, 0.06);
	assert_int_equal(fired, 1);
}

TEST(the_beat_goes_on_when_the_clock_ceases) {
	start_with_sender(MODULATORS("{ source = beat; target = burst; }"));
	run_clock(90, 5);
	set("master.tempo", 200);
	assert_tempo(90, 0.2, "midi");
	send(EVENT_MIDI_STOP, 0);
	fired = 0;
	largest_step(0, 20);
	assert_tempo(90, 0.2, "internal");
	assert_int_equal(fired, 30);

	start_with_sender(WITH("tempo = { midi_clock = false; };"));
	run_clock(90, 2);
	assert_tempo(120, 0, "internal");
}

TEST(changes_and_bursts_wait_for_their_beats) {
	start(WITH("tempo = { bpm = 100; changes = phrase; bursts = beat; };"));
	for (int frame = 1; frame <= 2000; frame++) {
		modulation_advance(modulation, FRAME);
		assert_int_equal(modulation->passed[modulation->tempo.config.bursts], frame % 60 == 0);
		assert_int_equal(modulation->passed[modulation->tempo.config.changes], frame % 960 == 0);
	}
	reload(WITH(""));
	assert_true(modulation->passed[modulation->tempo.config.changes]);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_live_tempo_outlasts_a_reload_unless_the_written_one_changes),
		cmocka_unit_test(taps_set_the_tempo_and_the_bar),
		cmocka_unit_test(a_jittery_clock_gives_a_steady_beat),
		cmocka_unit_test(the_clock_is_followed_through_slow_frames_and_a_change),
		cmocka_unit_test(the_transport_places_the_bar),
		cmocka_unit_test(the_beat_goes_on_when_the_clock_ceases),
		cmocka_unit_test(changes_and_bursts_wait_for_their_beats),
	};
	int failed = RUN_TESTS(tests);
	modulation_finish(modulation);
	return failed;
}
