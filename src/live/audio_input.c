/* Analyses captured sound, and hands it from the capture thread to the modulators. */
#define LOG_MODULE "audio"
#include "live/audio_input.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "input/audio/audio.h"

/* A power of two. While the ring is full, as when a frame takes seconds, new sounds are dropped. */
#define RING_SIZE 128U

/* The capture from one device. It belongs to the capture thread, which frees it on stopping. */
struct capture {
	struct audio *audio;
	struct analyser *analyser;
	struct audio_analysis ring[RING_SIZE];
	atomic_uint written, read;
	char device[];
};

static bool on_opened(void *data, int rate) {
	struct capture *capture = data;
	analyser_destroy(capture->analyser);
	bool fits = rate >= ANALYSER_RATE_MIN && rate <= ANALYSER_RATE_MAX;
	capture->analyser = fits ? analyser_create(rate) : NULL;
	return capture->analyser != NULL;
}

static void on_samples(void *data, const float *samples, int frames, int channels) {
	struct capture *capture = data;
	struct audio_analysis sound;
	for (int i = 0; i < frames; i++, samples += channels) {
		if (!analyser_take(capture->analyser, samples, channels, &sound)) {
			continue;
		}
		unsigned written = atomic_load(&capture->written);
		if (written - atomic_load(&capture->read) < RING_SIZE) {
			capture->ring[written % RING_SIZE] = sound;
			atomic_store(&capture->written, written + 1);
		}
	}
}

static void on_stopped(void *data) {
	struct capture *capture = data;
	analyser_destroy(capture->analyser);
	free(capture);
}

/* Live sound is due as soon as it has been captured, so the time is ignored. */
static bool next_sound(void *data, int64_t time, struct audio_analysis *sound) {
	(void)time;
	struct capture *capture = data;
	unsigned read = atomic_load(&capture->read);
	if (read == atomic_load(&capture->written)) {
		return false;
	}
	*sound = capture->ring[read % RING_SIZE];
	atomic_store(&capture->read, read + 1);
	return true;
}

void audio_input_stop(struct audio_input *input, bool wait) {
	if (input->capture) {
		control_set_audio_feed(input->control, (struct audio_feed){0});
		audio_stop(input->capture->audio, wait);
		input->capture = NULL;
	}
}

static void start_capture(struct audio_input *input, const char *device) {
	size_t size = strlen(device) + 1;
	struct capture *capture = calloc(1, sizeof(*capture) + size);
	if (!capture) {
		log_errno("cannot capture sound");
		return;
	}
	memcpy(capture->device, device, size);
	capture->audio =
		audio_start(device, (struct audio_sink){on_opened, on_samples, on_stopped, capture});
	if (!capture->audio) {
		free(capture);
		return;
	}
	input->capture = capture;
	control_set_audio_feed(input->control, (struct audio_feed){next_sound, capture});
}

void audio_input_set_device(struct audio_input *input, const char *device) {
	if (device && input->capture && strcmp(device, input->capture->device) == 0) {
		return;
	}
	audio_input_stop(input, false);
	if (device) {
		start_capture(input, device);
	}
}
