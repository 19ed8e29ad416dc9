/* One open ALSA capture device, whose samples are converted to float. Any call may block. */
#pragma once

#include <alsa/asoundlib.h>

#define PCM_SAMPLES 4096

struct pcm {
	snd_pcm_t *handle;
	snd_pcm_format_t format;
	int rate, channels;
	unsigned char bytes[PCM_SAMPLES * sizeof(float)];
	float samples[PCM_SAMPLES];
};

/* Returns 0 or a negative errno, which is -ENOTSUP if the device has no usable format. */
int pcm_open(struct pcm *pcm, const char *device);
void pcm_close(struct pcm *pcm);

/*
 * Reads about 10 ms into `samples`, and recovers from overruns and suspends. Returns the frames
 * read, 0 if none came within `timeout_ms`, or a negative errno if the device is lost.
 */
int pcm_read(struct pcm *pcm, int timeout_ms);
/* Converts the first `count` samples in `bytes` to `samples`. pcm_read calls it. */
void pcm_convert(struct pcm *pcm, size_t count);
