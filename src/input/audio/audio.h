/*
 * Captures from an ALSA device on a thread of its own, which also opens it, and opens it again
 * whenever it is lost. No call here waits for the device.
 */
#pragma once

#include <stdbool.h>

/* Receives the samples. Each function is called on the capture thread. */
struct audio_sink {
	/* The device is open, at this many frames a second. Returns false to reject that rate. */
	bool (*opened)(void *data, int rate);
	/* Interleaved samples, with full scale at 1. */
	void (*samples)(void *data, const float *samples, int frames, int channels);
	/* The last call. It may come after audio_stop has returned. */
	void (*stopped)(void *data);
	void *data;
};

struct audio;

/* Logs why and returns NULL on failure, and the sink is then never called. */
struct audio *audio_start(const char *device, struct audio_sink sink);
/* With `wait`, waits a moment for the device to close, as before an exit. */
void audio_stop(struct audio *audio, bool wait);
