/* Measures the tempo of MIDI clock ticks, and counts them from where the transport says. */
#include "control/modulation/midi_clock.h"

#include "base/clock.h"
#include "base/maths.h"

#define TICKS_PER_SIXTEENTH (TICKS_A_BEAT / 4)
#define FEWEST_TICKS (TICKS_A_BEAT / 2)
#define CLOCK_TIMEOUT NS_PER_SECOND
/* This is one and a half ticks at the slowest tempo. */
#define LONGEST_TICK (190 * NS_PER_MS)

static int64_t time_back(const struct midi_clock *clock, uint64_t ticks) {
	return clock->times[(clock->time_count - 1 - ticks) % COUNT_OF(clock->times)];
}

/* Fits a line to the times of the recent ticks, by least squares. */
static double seconds_per_tick(const struct midi_clock *clock) {
	uint64_t count =
		clock->time_count < COUNT_OF(clock->times) ? clock->time_count : COUNT_OF(clock->times);
	double moment = 0;
	double spread = 0;
	for (uint64_t i = 0; i < count; i++) {
		double x = (double)i - (double)(count - 1) / 2;
		moment += x * ns_to_seconds(time_back(clock, 0) - time_back(clock, i));
		spread += x * x;
	}
	return moment / spread;
}

static void time_tick(struct midi_clock *clock, int64_t time) {
	/* A pause says nothing of the tempo, and many senders restart their ticks when they start. */
	if (clock->relocated || (clock->time_count > 0 && time - time_back(clock, 0) > LONGEST_TICK)) {
		clock->time_count = 0;
	}
	clock->times[clock->time_count++ % COUNT_OF(clock->times)] = time;
	double period = clock->time_count >= FEWEST_TICKS ? seconds_per_tick(clock) : 0;
	if (period > 0) {
		clock->bpm = 60 / (period * TICKS_A_BEAT);
	}
}

static void tick(struct midi_clock *clock, const struct event *event, double beats) {
	if (!clock->present) {
		clock->present = true;
		clock->slot = event->slot;
		clock->next = clock->relocated ? clock->next : llround(beats * TICKS_A_BEAT);
	}
	time_tick(clock, event->time);
	clock->relocated_tick = clock->relocated ? clock->next + 1 : clock->relocated_tick;
	clock->relocated = false;
	clock->next++;
	clock->new_ticks++;
	clock->resume = clock->stopped ? clock->resume : clock->next;
}

void midi_clock_take(struct midi_clock *clock, const struct event *event, double beats) {
	/* Two clocks together would read as twice the tempo. */
	if (clock->present && event->slot != clock->slot) {
		return;
	}
	if (event->kind == EVENT_MIDI_CLOCK) {
		tick(clock, event, beats);
		return;
	}
	if (event->kind == EVENT_MIDI_POSITION) {
		clock->resume = (int64_t)(event->value > 0 ? event->value : 0) * TICKS_PER_SIXTEENTH;
	} else {
		clock->stopped = event->kind == EVENT_MIDI_STOP;
		clock->resume = event->kind == EVENT_MIDI_START ? 0 : clock->resume;
	}
	if (!clock->stopped) {
		clock->next = clock->resume;
		clock->relocated = true;
		clock->new_ticks = 0;
	}
}

void midi_clock_end_frame(struct midi_clock *clock, int64_t elapsed) {
	clock->silence = clock->new_ticks > 0 || !clock->present ? 0 : clock->silence + elapsed;
	if (clock->silence > CLOCK_TIMEOUT) {
		clock->present = false;
		clock->bpm = 0;
		clock->time_count = 0;
	}
	clock->new_ticks = 0;
	clock->relocated_tick = 0;
}
