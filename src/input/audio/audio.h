/*
 * Captures from an ALSA device on a thread of its own, which also opens it, and opens it again
 * whenever it is lost. No call here waits for the device.
 */
#pragma once

#include <stdbool.h>

/* Receives the samples. Each function is called on the capture thread. */
struct audio_sink {
	/* The device is open, at this many frames a second. False if that will not do. */
	bool (*begin)(void *data, int rate);
	/* Interleaved samples, with full scale at 1. */
	void (*take)(void *data, const float *samples, int frames, int channels);
	/* The last call. It may come after audio_stop has returned. */
	void (*end)(void *data);
	void *data;
};

struct audio;

/* Logs why and returns NULL if it cannot, and the sink is then never called. */
struct audio *audio_start(const char *device, struct audio_sink sink);
/* `audio` may be NULL. With `linger`, waits a moment for the device to close, as before an exit. */
void audio_stop(struct audio *audio, bool linger);
