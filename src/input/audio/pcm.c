/* Negotiates a format with an ALSA capture device, reads it, and converts its samples. */
#include "input/audio/pcm.h"

#include <stdbool.h>

#include "base/maths.h"

#define WANTED_RATE 48000
#define STEREO 2
/* A device that takes any count from 1 to this is a sound server or a plugin, and has no inputs. */
#define ANY_CHANNELS 32
#define PERIODS_A_SECOND 100
#define BUFFER_US 200000

/* Best first. A `hw:` device converts nothing, so one of these has to be its own. */
static const snd_pcm_format_t formats[] = {SND_PCM_FORMAT_S16_LE, SND_PCM_FORMAT_S32_LE,
	SND_PCM_FORMAT_S24_3LE, SND_PCM_FORMAT_S24_LE, SND_PCM_FORMAT_FLOAT, SND_PCM_FORMAT_S16_BE,
	SND_PCM_FORMAT_S32_BE, SND_PCM_FORMAT_S24_3BE, SND_PCM_FORMAT_S24_BE, SND_PCM_FORMAT_U8,
	SND_PCM_FORMAT_S8};

static bool choose_format(struct pcm *pcm, snd_pcm_hw_params_t *params) {
	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		pcm->format = formats[i];
		if (snd_pcm_hw_params_test_format(pcm->handle, params, pcm->format) == 0) {
			return snd_pcm_hw_params_set_format(pcm->handle, params, pcm->format) == 0;
		}
	}
	return false;
}

/* The sound may be plugged into any input, so all of them are captured. */
static unsigned count_inputs(const struct pcm *pcm, snd_pcm_hw_params_t *params) {
	unsigned fewest, most;
	if (snd_pcm_hw_params_any(pcm->handle, params) < 0 ||
		snd_pcm_hw_params_get_channels_min(params, &fewest) < 0 ||
		snd_pcm_hw_params_get_channels_max(params, &most) < 0 ||
		(fewest == 1 && most >= ANY_CHANNELS)) {
		return STEREO;
	}
	return most;
}

/* The channels come first, because a USB device may offer all of them in only one format. */
static int configure(struct pcm *pcm, snd_pcm_hw_params_t *params, unsigned channels) {
	snd_pcm_t *handle = pcm->handle;
	unsigned rate = WANTED_RATE;
	if (snd_pcm_hw_params_any(handle, params) < 0 ||
		snd_pcm_hw_params_set_access(handle, params, SND_PCM_ACCESS_RW_INTERLEAVED) < 0 ||
		snd_pcm_hw_params_set_channels_near(handle, params, &channels) < 0 ||
		!choose_format(pcm, params) ||
		snd_pcm_hw_params_set_rate_near(handle, params, &rate, NULL) < 0 ||
		channels > PCM_SAMPLES || rate < PERIODS_A_SECOND) {
		return -ENOTSUP;
	}
	pcm->channels = (int)channels;
	pcm->rate = (int)rate;
	/* The period and buffer times are only preferences, so their results are ignored. */
	unsigned period = 1000000 / PERIODS_A_SECOND;
	unsigned buffer = BUFFER_US;
	snd_pcm_hw_params_set_period_time_near(handle, params, &period, NULL);
	snd_pcm_hw_params_set_buffer_time_near(handle, params, &buffer, NULL);
	int result = snd_pcm_hw_params(handle, params);
	return result < 0 ? result : snd_pcm_start(handle);
}

int pcm_open(struct pcm *pcm, const char *device) {
	/* "default" and "plughw:" then offer the card's own channels, and not any number. */
	int result = snd_pcm_open(
		&pcm->handle, device, SND_PCM_STREAM_CAPTURE, SND_PCM_NONBLOCK | SND_PCM_NO_AUTO_CHANNELS);
	if (result < 0) {
		return result;
	}
	snd_pcm_hw_params_t *params = NULL;
	result = snd_pcm_hw_params_malloc(&params);
	if (result == 0) {
		unsigned inputs = count_inputs(pcm, params);
		result = configure(pcm, params, inputs);
		/* A shared USB bus may have no room for all of them. */
		if (result < 0 && inputs > STEREO) {
			result = configure(pcm, params, STEREO);
		}
		snd_pcm_hw_params_free(params);
	}
	if (result < 0) {
		pcm_close(pcm);
	}
	return result;
}

void pcm_close(struct pcm *pcm) {
	snd_pcm_close(pcm->handle);
	pcm->handle = NULL;
}

void pcm_convert(struct pcm *pcm, size_t count) {
	if (pcm->format == SND_PCM_FORMAT_FLOAT) {
		memcpy(pcm->samples, pcm->bytes, count * sizeof(float));
		return;
	}
	size_t size = (size_t)snd_pcm_format_physical_width(pcm->format) / 8;
	bool little = snd_pcm_format_little_endian(pcm->format) == 1;
	uint64_t half = UINT64_C(1) << (snd_pcm_format_width(pcm->format) - 1);
	uint64_t sign = snd_pcm_format_signed(pcm->format) == 1 ? half : 0;
	for (size_t i = 0; i < count; i++) {
		uint64_t bits = 0;
		for (size_t byte = 0; byte < size; byte++) {
			bits = bits << 8 | pcm->bytes[i * size + (little ? size - 1 - byte : byte)];
		}
		pcm->samples[i] = (float)((double)((bits ^ sign) & (2 * half - 1)) / (double)half - 1);
	}
}

int pcm_read(struct pcm *pcm, int timeout_ms) {
	int most = PCM_SAMPLES / pcm->channels;
	int period = pcm->rate / PERIODS_A_SECOND;
	snd_pcm_sframes_t result =
		snd_pcm_readi(pcm->handle, pcm->bytes, (snd_pcm_uframes_t)(period < most ? period : most));
	if (result > 0) {
		pcm_convert(pcm, (size_t)result * (size_t)pcm->channels);
		return (int)result;
	}
	if (result == 0 || result == -EAGAIN || result == -EINTR) {
		result = snd_pcm_wait(pcm->handle, timeout_ms);
	}
	if (result == -EPIPE || result == -ESTRPIPE) {
		result = snd_pcm_prepare(pcm->handle);
		result = result < 0 ? result : snd_pcm_start(pcm->handle);
	}
	return result < 0 ? (int)result : 0;
}
