/*
 * Each analysis takes a spectrum of the last 40 ms. A noise floor, which is the band's lowest
 * recent level, is subtracted from each band. What remains is measured against its recent peak. An
 * onset is a peak in how much of the spectrum is new.
 *
 * Each bin comes from the channel in which it is loudest, because mixing the samples would cancel
 * opposite polarities, and silent channels would weaken the mix. Amplitudes are RMS, with full
 * scale at 1.
 */
#include "control/modulation/analyser.h"

#include <kiss_fftr.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

#define WINDOWS_PER_SECOND 25
#define BAND_COUNT (LOUDNESS_COUNT - 1)
#define SAMPLE_MAX 16
#define RINGS_MAX 64 /* further channels are added to these in turn */

#define SILENCE 0.0004 /* -68 dB: added to every floor */
#define FLOOR_MAX 0.03 /* -30 dB: anything louder is meant to be heard, however steady */
#define FLOOR_SMOOTHING 0.15
#define FLOOR_BLOCKS 6 /* the floor is the lowest in this many blocks */
#define FLOOR_BLOCK (ANALYSES_PER_SECOND / 2)

#define PEAK_MIN 0.002 /* -54 dB: the most gain */
#define PEAK_HOLD (3 * ANALYSES_PER_SECOND / 2)
#define PEAK_FALL 0.988 /* for each analysis, which makes 10 dB a second */

/* A spectrum is kept for this many analyses, and a new one is compared with the oldest two. */
#define HISTORY 5
#define NOVELTY_MIN 0.2
#define NOVELTY_MARGIN 6
#define NOVELTY_SMOOTHING 0.03
#define ONSET_GAP 7 /* analyses */

/* The edges of the bass, mid and treble bands, in Hz. */
static const double band_edges[BAND_COUNT + 1] = {40, 200, 2000, 16000};
/* A band's peak counts as at least this share of the whole, or an empty one would be turned up. */
static const double band_shares[BAND_COUNT] = {0.25, 0.2, 0.1};
/* Noise rises to this many times its lowest level. A band with fewer bins varies more. */
static const double floor_margins[BAND_COUNT] = {3, 2, 1.4};

struct peak {
	double amplitude;
	int held;
};

struct band {
	int first, end; /* bins */
	double smoothed; /* power */
	double lowest[FLOOR_BLOCKS];
	struct peak peak;
	double usual_novelty;
	double recent[HISTORY]; /* amplitudes */

	/* These belong to the latest analysis. */
	double amplitude, floor;
	double rise; /* the amplitude of what is new */
};

struct analyser {
	int rate, size, bins;
	kiss_fftr_cfg transform;
	float *samples; /* a ring of `size` for each channel */
	int rings; /* how many are in use */
	float *window, *windowed;
	kiss_fft_cpx *spectrum;
	float *history; /* HISTORY rows of `bins` amplitudes */
	int head, filled, due;

	uint64_t count; /* spectra so far */
	struct band bands[BAND_COUNT];
	struct peak peak;
	double rising; /* the strength of an onset that has yet to reach its top, or 0 */
	int since_onset;
};

struct analyser *analyser_create(int rate) {
	struct analyser *analyser = calloc(1, sizeof(*analyser));
	if (!analyser) {
		return NULL;
	}
	/* Such a size has only factors of 2, 3 and 5, for which the transform allocates nothing. */
	int size = kiss_fftr_next_fast_size_real(rate / WINDOWS_PER_SECOND);
	*analyser = (struct analyser){
		.rate = rate,
		.size = size,
		.bins = size / 2 + 1,
		.transform = kiss_fftr_alloc(size, 0, NULL, NULL),
		.samples = calloc((size_t)size, RINGS_MAX * sizeof(float)),
		.window = calloc((size_t)size, sizeof(float)),
		.windowed = calloc((size_t)size, sizeof(float)),
		.spectrum = calloc((size_t)size / 2 + 1, sizeof(kiss_fft_cpx)),
		.history = calloc((size_t)size / 2 + 1, HISTORY * sizeof(float)),
		.since_onset = ONSET_GAP,
	};
	if (!analyser->transform || !analyser->samples || !analyser->window || !analyser->windowed ||
		!analyser->spectrum || !analyser->history) {
		analyser_destroy(analyser);
		return NULL;
	}
	/* Hann, scaled so that the squares of the bins add up to the mean square of the samples. */
	for (int i = 0; i < size; i++) {
		analyser->window[i] = (float)((1 - cos(TAU * i / size)) * sqrt(4.0 / 3) / size);
	}
	/* Start at bin 2 or above, because a DC offset reaches as far as bin 1. */
	for (int i = 0; i < BAND_COUNT; i++) {
		analyser->bands[i].first = (int)clamp(ceil(band_edges[i] * size / rate), 2, size / 2.0);
		analyser->bands[i].end = (int)clamp(ceil(band_edges[i + 1] * size / rate), 2, size / 2.0);
	}
	return analyser;
}

void analyser_destroy(struct analyser *analyser) {
	if (analyser) {
		kiss_fftr_free(analyser->transform);
		free(analyser->samples);
		free(analyser->window);
		free(analyser->windowed);
		free(analyser->spectrum);
		free(analyser->history);
		free(analyser);
	}
}

static float *history_back(const struct analyser *analyser, int count) {
	uint64_t row = (analyser->count + HISTORY - (uint64_t)count) % HISTORY;
	return analyser->history + row * (size_t)analyser->bins;
}

static float *ring_of(const struct analyser *analyser, int channel) {
	return analyser->samples + (size_t)channel * (size_t)analyser->size;
}

static void transform(struct analyser *analyser) {
	float *now = history_back(analyser, 0);
	memset(now, 0, (size_t)analyser->bins * sizeof(*now));
	for (int channel = 0; channel < analyser->rings; channel++) {
		const float *ring = ring_of(analyser, channel);
		for (int i = 0, at = analyser->head; i < analyser->size; i++) {
			analyser->windowed[i] = ring[at] * analyser->window[i];
			at = at + 1 == analyser->size ? 0 : at + 1;
		}
		kiss_fftr(analyser->transform, analyser->windowed, analyser->spectrum);
		for (int i = 0; i < analyser->bins; i++) {
			kiss_fft_cpx bin = analyser->spectrum[i];
			now[i] = fmaxf(now[i], sqrtf(bin.r * bin.r + bin.i * bin.i));
		}
	}
}

static void measure(const struct analyser *analyser, struct band *band) {
	const float *rows[HISTORY];
	for (int i = 0; i < HISTORY; i++) {
		rows[i] = history_back(analyser, i);
	}
	double power = 0;
	double new_power = 0;
	for (int bin = band->first; bin < band->end; bin++) {
		float before = 0;
		for (int i = HISTORY - 2; i < HISTORY; i++) {
			before = rows[i][bin] > before ? rows[i][bin] : before;
		}
		double now = rows[0][bin];
		power += now * now;
		new_power += now > before ? (now - before) * (now - before) : 0;
	}
	band->amplitude = sqrt(power);
	band->recent[analyser->count % HISTORY] = band->amplitude;
	/* A note that glides or stops also lights new bins, but it gets no louder. */
	double gain = band->amplitude - band->recent[(analyser->count + 1) % HISTORY];
	band->rise = clamp(2 * gain, 0, sqrt(new_power));
}

static void find_floor(struct band *band, double margin, uint64_t count) {
	double power = band->amplitude * band->amplitude;
	/* A plain mean at first, since one spectrum of noise says little. */
	band->smoothed = mix(band->smoothed, power, fmax(FLOOR_SMOOTHING, 1 / (double)(count + 1)));
	bool settled = (double)count * FLOOR_SMOOTHING >= 1;
	double *block = &band->lowest[count / FLOOR_BLOCK % FLOOR_BLOCKS];
	*block = count % FLOOR_BLOCK == 0 || !settled ? band->smoothed : fmin(*block, band->smoothed);
	double lowest = *block;
	for (uint64_t i = 0; i < FLOOR_BLOCKS && i <= count / FLOOR_BLOCK; i++) {
		lowest = fmin(lowest, band->lowest[i]);
	}
	band->floor = SILENCE + fmin(margin * sqrt(lowest), FLOOR_MAX);
}

static double follow_peak(struct peak *peak, double amplitude) {
	if (amplitude >= peak->amplitude) {
		*peak = (struct peak){amplitude, PEAK_HOLD};
	} else if (peak->held > 0) {
		peak->held--;
	} else {
		peak->amplitude = fmax(peak->amplitude * PEAK_FALL, PEAK_MIN);
	}
	return fmax(peak->amplitude, PEAK_MIN);
}

/* `strength` is 0 unless something is starting. An onset is given once that has stopped growing. */
static double pick_onset(struct analyser *analyser, double strength) {
	if (analyser->since_onset < ONSET_GAP) {
		analyser->since_onset++;
		return 0;
	}
	if (strength > analyser->rising && strength < 1) {
		analyser->rising = strength;
		return 0;
	}
	double onset = fmin(1, fmax(strength, analyser->rising));
	analyser->rising = 0;
	analyser->since_onset = onset > 0 ? 0 : ONSET_GAP;
	return onset;
}

static void analyse(struct analyser *analyser, struct audio_analysis *analysis) {
	transform(analyser);
	double above[BAND_COUNT];
	double level = 0;
	double background = 0;
	for (int i = 0; i < BAND_COUNT; i++) {
		struct band *band = &analyser->bands[i];
		measure(analyser, band);
		find_floor(band, floor_margins[i], analyser->count);
		above[i] = fmax(0, band->amplitude - band->floor);
		level = hypot(level, above[i]);
		background = hypot(background, band->floor);
	}
	/* What barely clears the floor is never turned up to full. */
	double peak = fmax(follow_peak(&analyser->peak, level), background);
	analysis->loudness[LOUDNESS_LEVEL] = level / peak;

	bool starting = false;
	double rise = 0;
	for (int i = 0; i < BAND_COUNT; i++) {
		struct band *band = &analyser->bands[i];
		double scale = fmax(follow_peak(&band->peak, above[i]), band_shares[i] * peak);
		analysis->loudness[LOUDNESS_BASS + i] = above[i] / scale;
		double novelty = fmin(band->rise, above[i]);
		double threshold = NOVELTY_MIN * scale + NOVELTY_MARGIN * band->usual_novelty;
		starting |= novelty > threshold;
		/* Average only between onsets, or quick drumming would raise the threshold above itself. */
		if (novelty <= threshold && analyser->since_onset == ONSET_GAP) {
			band->usual_novelty = mix(band->usual_novelty, novelty, NOVELTY_SMOOTHING);
		}
		rise = hypot(rise, novelty);
	}
	analysis->onset = pick_onset(analyser, starting ? rise / peak : 0);
	analyser->count++;
}

bool analyser_take(
	struct analyser *analyser, const float *frame, int channels, struct audio_analysis *analysis) {
	analyser->rings = channels < RINGS_MAX ? channels : RINGS_MAX;
	for (int ring = 0; ring < analyser->rings; ring++) {
		double sum = 0;
		for (int i = ring; i < channels; i += RINGS_MAX) {
			sum += isfinite(frame[i]) ? frame[i] : 0;
		}
		ring_of(analyser, ring)[analyser->head] = (float)clamp(sum, -SAMPLE_MAX, SAMPLE_MAX);
	}
	analyser->head = analyser->head + 1 == analyser->size ? 0 : analyser->head + 1;
	analyser->filled += analyser->filled < analyser->size;
	analyser->due += ANALYSES_PER_SECOND;
	if (analyser->due < analyser->rate) {
		return false;
	}
	analyser->due -= analyser->rate;
	*analysis = (struct audio_analysis){0};
	if (analyser->filled == analyser->size) {
		analyse(analyser, analysis);
	}
	return true;
}
