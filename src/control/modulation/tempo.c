/* Derives the tempo from taps, and pulls the beat smoothly towards a MIDI clock. */
#include "control/modulation/tempo.h"

#include "base/clock.h"
#include "base/maths.h"

#define TAP_PAUSE (3 * NS_PER_SECOND)
#define TAP_BOUNCE (100 * NS_PER_MS)
/* A tap this much early or late, as a ratio, is the start of another tempo. */
#define TAP_CHANGE 1.4
/* Each tick's weight in the average slip from the MIDI clock, and the time to make that up. */
#define CLOCK_PULL 0.2
#define SLIP_TIME 0.4 /* s */
/* The largest share by which the beat's speed changes for that, and the slip at which it jumps. */
#define SLIP_PACE 0.25
#define SLIP_MAX 1.0
#define JUST_BEFORE 1e-6

static bool follows_midi_clock(const struct tempo *tempo) {
	return tempo->clock.bpm > 0;
}

static void set_bpm(struct tempo *tempo, double bpm, bool tapped) {
	tempo->bpm = param_clamp(&master_params[MASTER_TEMPO], bpm);
	tempo->tapped = tapped;
}

void tempo_configure(struct tempo *tempo, const struct tempo_config *config) {
	if (!config->midi_clock) {
		tempo->clock = (struct midi_clock){0};
	}
	if (config->bpm != tempo->config.bpm) {
		tempo_set(tempo, config->bpm);
	}
	tempo->config = *config;
	tempo->modulated = false;
}

void tempo_set(struct tempo *tempo, double bpm) {
	if (!follows_midi_clock(tempo)) {
		set_bpm(tempo, bpm, false);
	}
}

static void jump(struct tempo *tempo, double beats) {
	tempo->beats = (struct phase){0};
	phase_shift(&tempo->beats, beats);
	tempo->slip = 0;
}

static int64_t tap_back(const struct tempo *tempo, uint64_t taps) {
	return tempo->taps[(tempo->tap_count - 1 - taps) % TAPS_MAX];
}

void tempo_tap(struct tempo *tempo, int64_t now) {
	int64_t interval = tempo->tap_count > 0 ? now - tap_back(tempo, 0) : INT64_MAX;
	if (follows_midi_clock(tempo) || interval < TAP_BOUNCE) {
		return;
	}
	double beats = ns_to_seconds(interval) * tempo->bpm / 60;
	if (interval > TAP_PAUSE || (tempo->tap_count > 1 && fabs(log(beats)) > log(TAP_CHANGE))) {
		tempo->tap_count = 0;
	}
	tempo->taps[tempo->tap_count++ % TAPS_MAX] = now;
	if (tempo->tap_count == 1) {
		return;
	}
	uint64_t span = (tempo->tap_count < TAPS_MAX ? tempo->tap_count : TAPS_MAX) - 1;
	set_bpm(tempo, 60 * (double)span / ns_to_seconds(now - tap_back(tempo, span)), true);

	/* Jump to the nearest beat, or to the first after it that has this tap's place in the bar. */
	uint64_t bar = (uint64_t)tempo->config.beats_a_bar;
	uint64_t nearest = (uint64_t)llround(phase_total(tempo->beats));
	jump(tempo, (double)(nearest + (tempo->tap_count - 1 + bar - nearest % bar) % bar));
}

void tempo_take_midi(struct tempo *tempo, const struct event *event) {
	if (tempo->config.midi_clock && event_is_timing(event->kind)) {
		midi_clock_take(&tempo->clock, event, phase_total(tempo->beats));
	}
}

double tempo_rate(const struct tempo *tempo) {
	return tempo->bpm * (follows_midi_clock(tempo) ? 1 : tempo->bpm_factor) / 60;
}

void tempo_run(struct tempo *tempo, int64_t elapsed) {
	double steady = tempo_rate(tempo) * ns_to_seconds(elapsed);
	double slip = tempo->slip * -expm1(-ns_to_seconds(elapsed) / SLIP_TIME);
	slip = clamp(slip, -SLIP_PACE * steady, SLIP_PACE * steady);
	phase_advance(&tempo->beats, tempo_rate(tempo), elapsed);
	phase_shift(&tempo->beats, slip);
	tempo->slip -= slip;
	tempo->moved = steady + slip;
	tempo->before = tempo->reached;
	tempo->reached = fmax(tempo->reached, phase_total(tempo->beats));
}

void tempo_follow_clock(struct tempo *tempo, int64_t elapsed) {
	struct midi_clock *clock = &tempo->clock;
	if (follows_midi_clock(tempo)) {
		set_bpm(tempo, clock->bpm, false);
	}
	if (clock->new_ticks > 0) {
		/* The last tick came at some time in this frame, and less than a tick ago. */
		double since = fmin(tempo_rate(tempo) * ns_to_seconds(elapsed), 1.0 / TICKS_A_BEAT) / 2;
		double goal = (double)(clock->next - 1) / TICKS_A_BEAT + since;
		double error = goal - phase_total(tempo->beats);
		if (clock->relocated_tick) {
			jump(tempo, goal);
			tempo->reached = (double)(clock->relocated_tick - 1) / TICKS_A_BEAT - JUST_BEFORE;
		} else if (fabs(error) > SLIP_MAX) {
			jump(tempo, goal);
			tempo->reached = fmin(tempo->reached, goal + SLIP_MAX);
		} else {
			tempo->slip = mix(tempo->slip, error, 1 - pow(1 - CLOCK_PULL, clock->new_ticks));
		}
	}
	midi_clock_end_frame(clock, elapsed);
}

bool tempo_keep_time(struct tempo *tempo, int64_t time) {
	if (follows_midi_clock(tempo) || tempo->tapped || tempo->modulated ||
		tempo->bpm != tempo->config.bpm) {
		return false;
	}
	tempo->beats = (struct phase){0};
	tempo->slip = 0;
	phase_advance(&tempo->beats, tempo->bpm / 60, time);
	/* The beats that a jump goes over are not played, and after a jump back they come again. */
	if (fabs(phase_total(tempo->beats) - tempo->reached) > SLIP_MAX) {
		tempo->reached = phase_total(tempo->beats);
	}
	return true;
}

bool tempo_passed(const struct tempo *tempo, double beats) {
	return floor(tempo->reached / beats) > floor(tempo->before / beats);
}

struct beat tempo_beat(const struct tempo *tempo) {
	int bar = tempo->config.beats_a_bar;
	const char *source = follows_midi_clock(tempo) ? "midi" : tempo->tapped ? "tap" : "internal";
	return (struct beat){tempo->bpm, (int)(tempo->beats.turns % (uint64_t)bar), bar,
		phase_fraction(tempo->beats), source};
}
