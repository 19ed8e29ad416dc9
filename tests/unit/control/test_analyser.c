/* The analysis of sound, on synthetic signals. */
#include "unit.h"

#include "control/modulation/analyser.h"
#include "input/audio/pcm.h"

#define RATE 16000
#define SECONDS_MAX 20

/* A sample, from its time in seconds and its number. */
typedef double signal_at(double time, uint64_t index);

static struct audio_analysis sounds[SECONDS_MAX * ANALYSES_PER_SECOND];
static double pitch, gain;

static void analyse_at(int rate, signal_at *signal, int seconds) {
	struct analyser *analyser = analyser_create(rate);
	int count = 0;
	for (int i = 0; i < rate * seconds; i++) {
		float sample = (float)(gain * signal((double)i / rate, (uint64_t)i));
		count += analyser_take(analyser, &sample, 1, &sounds[count]);
	}
	analyser_destroy(analyser);
	assert_int_equal(count, seconds * ANALYSES_PER_SECOND);
}

static void analyse(signal_at *signal, double decibels, int seconds) {
	gain = pow(10, decibels / 20);
	analyse_at(RATE, signal, seconds);
}

static int at(double seconds) {
	return (int)lround(seconds * ANALYSES_PER_SECOND);
}

static double highest(enum loudness loudness, double from, double to) {
	double most = 0;
	for (int i = at(from); i < at(to); i++) {
		double value = sounds[i].loudness[loudness];
		assert_true(value >= 0 && value <= 1);
		most = fmax(most, value);
	}
	return most;
}

static int onsets(double from, double to, double strength) {
	int count = 0;
	for (int i = at(from); i < at(to); i++) {
		count += sounds[i].onset > strength;
	}
	return count;
}

static void assert_still(double from, double to) {
	assert_exactly(highest(LOUDNESS_LEVEL, from, to), 0);
	assert_int_equal(onsets(from, to, 0), 0);
}

static double tone(double time, uint64_t index) {
	(void)index;
	return sin(TAU * pitch * time);
}

static double noise(double time, uint64_t index) {
	(void)time;
	return 2 * random_unit(1, index) - 1;
}

static double hum(double time, uint64_t index) {
	return tone(time, index) + tone(2 * time, index) / 3 + tone(3 * time, index) / 4 +
		noise(time, index) / 10 + 0.5;
}

/* These strike at 0.25 s, and then twice a second. */
static double since_beat(double time) {
	return fmod(time + 0.25, 0.5) + (time < 0.25 ? 10 : 0);
}

static double clicks(double time, uint64_t index) {
	return since_beat(time) < 0.002 ? noise(time, index) : 0;
}

static double kicks(double time, uint64_t index) {
	(void)index;
	double age = since_beat(time);
	return exp(-age / 0.07) * sin(TAU * (55 * age + 2 * (1 - exp(-age / 0.03))));
}

static double band(double time, uint64_t index) {
	double hat = exp(-fmod(time, 0.5) / 0.02) * (noise(time, index) - noise(time, index + 1));
	double chord = sin(TAU * 220 * time) + sin(TAU * 277 * time) + sin(TAU * 330 * time);
	return 0.7 * kicks(time, index) + 0.1 * hat + 0.05 * chord;
}

TEST(a_tone_fills_its_own_band_at_any_rate) {
	static const int rates[] = {8000, 11025, 44100, 96000};
	static const double pitches[] = {60, 700, 3500};
	gain = 0.3;
	for (size_t r = 0; r < COUNT_OF(rates); r++) {
		for (int p = 0; p < 3; p++) {
			pitch = pitches[p];
			analyse_at(rates[r], tone, 1);
			assert_near(highest(LOUDNESS_LEVEL, 0.9, 1), 1, 0.02);
			for (int other = 0; other < 3; other++) {
				assert_near(highest(LOUDNESS_BASS + other, 0.9, 1), other == p, 0.02);
			}
			assert_int_equal(onsets(0.2, 1, 0), 0);
		}
	}
}

TEST(silence_hum_and_hiss_move_nothing) {
	analyse(noise, -INFINITY, 2);
	assert_still(0, 2);
	for (int decibels = -90; decibels <= -30; decibels += 20) {
		analyse(noise, decibels, 10);
		assert_still(0, 10);
		for (int mains = 50; mains <= 60; mains += 10) {
			pitch = mains;
			analyse(hum, decibels - 3, 5);
			assert_still(0, 5);
		}
	}
}

static double rumble(double time, uint64_t index) {
	static double last;
	last = (index > 0 ? 0.9 * last : 0) + 0.3 * noise(time, index);
	return last;
}

TEST(the_rumble_of_a_room_moves_next_to_nothing) {
	analyse(rumble, -36, SECONDS_MAX);
	assert_true(highest(LOUDNESS_LEVEL, 0, SECONDS_MAX) < 0.05);
	assert_int_equal(onsets(0, SECONDS_MAX, 0), 0);
}

TEST(a_quiet_mix_is_heard_like_a_loud_one) {
	analyse(band, -43, 6);
	assert_near(highest(LOUDNESS_BASS, 5, 6), 1, 0.05);
	assert_int_equal(onsets(1, 6, 0.7), 10);
}

static double music_then_hum(double time, uint64_t index) {
	return (time < 2 ? band(time, index) : 0) + hum(time, index) / 100;
}

TEST(the_gain_does_not_amplify_hum_after_the_music) {
	pitch = 50;
	analyse(music_then_hum, 0, SECONDS_MAX);
	assert_near(highest(LOUDNESS_BASS, 1, 2), 1, 0.1);
	assert_still(2.1, SECONDS_MAX);
}

TEST(each_hit_is_one_prompt_onset) {
	signal_at *const tracks[] = {clicks, kicks};
	for (size_t i = 0; i < COUNT_OF(tracks); i++) {
		for (int decibels = -30; decibels <= 0; decibels += 30) {
			analyse(tracks[i], decibels, 5);
			assert_int_equal(onsets(0, 5, 0), 10);
			for (int beat = 0; beat < 10; beat++) {
				assert_int_equal(onsets(0.25 + beat * 0.5, 0.3 + beat * 0.5, 0.7), 1);
			}
		}
	}
}

static double roll(double time, uint64_t index) {
	return exp(-fmod(time, 0.1) / 0.03) * noise(time, index);
}

TEST(ten_hits_a_second_are_told_apart) {
	analyse(roll, -6, 6);
	assert_int_equal(onsets(1, 6, 0), 50);
}

TEST(in_a_mix_kicks_are_strong_and_hats_weak) {
	analyse(band, -3, 6);
	for (int beat = 2; beat < 12; beat++) {
		assert_int_equal(onsets(0.25 + beat * 0.5, 0.3 + beat * 0.5, 0.7), 1);
	}
	assert_int_equal(onsets(1, 6, 0.4), 10);
	assert_int_equal(onsets(1, 6, 0), 20);
}

TEST(loud_noise_is_loud_but_has_no_strong_onsets) {
	analyse(noise, -6, 10);
	assert_near(highest(LOUDNESS_LEVEL, 9, 10), 1, 0.1);
	assert_int_equal(onsets(0.2, 10, 0.3), 0);
	assert_in_range(onsets(1, 10, 0), 0, 3);
}

static double quiet_middle(double time, uint64_t index) {
	return kicks(time, index) * (time >= 3 && time < 13.25 ? 0.01 : 1);
}

TEST(the_gain_follows_40_decibels_down_and_up) {
	analyse(quiet_middle, -3, 15);
	assert_true(highest(LOUDNESS_BASS, 3.2, 4) < 0.05);
	for (int beat = 18; beat < 30; beat++) {
		double time = 0.25 + beat * 0.5;
		assert_true(highest(LOUDNESS_BASS, time, time + 0.1) > 0.8);
		assert_true(highest(LOUDNESS_BASS, time + 0.2, time + 0.25) < 0.2);
		assert_int_equal(onsets(time - 0.25, time + 0.25, 0.7), 1);
	}
}

static double spoilt(double time, uint64_t index) {
	static const double rubbish[] = {NAN, INFINITY, -INFINITY, 3e38, -3e38};
	return time < 0.1 ? rubbish[index % COUNT_OF(rubbish)] : kicks(time, index);
}

TEST(it_recovers_from_samples_that_are_not_numbers) {
	analyse(spoilt, 0, 8);
	assert_near(highest(LOUDNESS_LEVEL, 0, 7), 1, 0.01);
	assert_int_equal(onsets(7, 8, 0.7), 2);
}

TEST(every_capture_format_has_the_same_scale) {
	static const struct {
		snd_pcm_format_t format;
		unsigned char bytes[8]; /* a half, and minus a quarter */
	} cases[] = {
		{SND_PCM_FORMAT_U8, {0xc0, 0x60}},
		{SND_PCM_FORMAT_S8, {0x40, 0xe0}},
		{SND_PCM_FORMAT_S16_LE, {0, 0x40, 0, 0xe0}},
		{SND_PCM_FORMAT_S16_BE, {0x40, 0, 0xe0, 0}},
		{SND_PCM_FORMAT_S24_3LE, {0, 0, 0x40, 0, 0, 0xe0}},
		{SND_PCM_FORMAT_S24_3BE, {0x40, 0, 0, 0xe0, 0, 0}},
		{SND_PCM_FORMAT_S24_LE, {0, 0, 0x40, 0x55, 0, 0, 0xe0, 0}},
		{SND_PCM_FORMAT_S32_LE, {0, 0, 0, 0x40, 0, 0, 0, 0xe0}},
		{SND_PCM_FORMAT_FLOAT, {0, 0, 0, 0x3f, 0, 0, 0x80, 0xbe}},
	};
	static struct pcm pcm;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		pcm.format = cases[i].format;
		memcpy(pcm.bytes, cases[i].bytes, sizeof(cases[i].bytes));
		pcm_convert(&pcm, 2);
		assert_exactly(pcm.samples[0], 0.5);
		assert_exactly(pcm.samples[1], -0.25);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_tone_fills_its_own_band_at_any_rate),
		cmocka_unit_test(silence_hum_and_hiss_move_nothing),
		cmocka_unit_test(the_rumble_of_a_room_moves_next_to_nothing),
		cmocka_unit_test(a_quiet_mix_is_heard_like_a_loud_one),
		cmocka_unit_test(the_gain_does_not_amplify_hum_after_the_music),
		cmocka_unit_test(each_hit_is_one_prompt_onset),
		cmocka_unit_test(ten_hits_a_second_are_told_apart),
		cmocka_unit_test(in_a_mix_kicks_are_strong_and_hats_weak),
		cmocka_unit_test(loud_noise_is_loud_but_has_no_strong_onsets),
		cmocka_unit_test(the_gain_follows_40_decibels_down_and_up),
		cmocka_unit_test(it_recovers_from_samples_that_are_not_numbers),
		cmocka_unit_test(every_capture_format_has_the_same_scale),
	};
	return RUN_TESTS(tests);
}
