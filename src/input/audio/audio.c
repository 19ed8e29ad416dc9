/* The capture thread: it opens the device, reads it, and logs a fix and retries when it fails. */
#define LOG_MODULE "audio"
#include "input/audio/audio.h"

#include <stdatomic.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/loop.h"
#include "input/audio/pcm.h"

#define RETRY_INTERVAL NS_PER_SECOND
#define POLL_MS 50
#define STALL_TIMEOUT (2 * NS_PER_SECOND)
#define STOP_WAIT_SECONDS 1
/* An ALSA plugin with no clock gives samples as fast as it is read, so limit it to this speed. */
#define SPEED_MAX 1.02
#define CATCH_UP (500 * NS_PER_MS)

struct audio {
	pthread_t thread;
	atomic_bool stopping;
	atomic_int owners; /* the caller and the thread: the last to finish frees it */

	/* Only the thread uses the rest. */
	struct audio_sink sink;
	struct pcm pcm;
	int reported; /* the error that was last logged, or 0 */
	char device[];
};

static void audio_unref(struct audio *audio) {
	if (atomic_fetch_sub(&audio->owners, 1) == 1) {
		free(audio);
	}
}

static void sleep_until(const struct audio *audio, int64_t time) {
	for (int64_t left; !atomic_load(&audio->stopping) && (left = time - clock_now()) > 0;) {
		int64_t slice = POLL_MS * NS_PER_MS;
		nanosleep(&(struct timespec){.tv_nsec = left < slice ? left : slice}, NULL);
	}
}

static const char *advice(int error) {
	switch (-error) {
	case EACCES:
	case EPERM:
		return "run `sudo usermod -aG audio $USER`, then log in again";
	case EBUSY:
		return "stop the program that has it, or share it as \"dsnoop:\" or \"default\"";
	case ENOTSUP:
		return "write \"plughw:\" in place of \"hw:\", so that ALSA converts its format";
	case ETIMEDOUT:
		return "check its cable and its clock source";
	default:
		return "plug it in, or set audio.device to a name from `arecord -L`";
	}
}

static void report(struct audio *audio, int error) {
	/* A device that is unplugged fails in several ways in turn, which all have the same fix. */
	if (!audio->reported || strcmp(advice(error), advice(audio->reported)) != 0) {
		log_warning(
			"no sound from \"%s\" (%s); %s", audio->device, snd_strerror(error), advice(error));
	}
	audio->reported = error;
}

/* Returns why the device was lost, or 0 on being stopped. */
static int capture(struct audio *audio) {
	struct pcm *pcm = &audio->pcm;
	int64_t opened = clock_now();
	int64_t last_samples = opened;
	int64_t due = opened;
	while (!atomic_load(&audio->stopping)) {
		int frames = pcm_read(pcm, POLL_MS);
		int64_t now = clock_now();
		if (frames < 0) {
			return frames;
		}
		if (frames == 0) {
			if (now - last_samples > STALL_TIMEOUT) {
				return -ETIMEDOUT;
			}
			/* Sleep, or a device that claims to be ready but has no samples would spin the CPU. */
			sleep_until(audio, now + NS_PER_MS);
			continue;
		}
		last_samples = now;
		audio->sink.samples(audio->sink.data, pcm->samples, frames, pcm->channels);
		/* Wait a little, or a device that opens and then fails would fill the log. */
		if (audio->reported && now - opened > RETRY_INTERVAL) {
			log_info("sound is coming from \"%s\"", audio->device);
			audio->reported = 0;
		}
		due = (due > now - CATCH_UP ? due : now - CATCH_UP) +
			seconds_to_ns(frames / (pcm->rate * SPEED_MAX));
		sleep_until(audio, due);
	}
	return 0;
}

static void ignore_message(const char *file, int line, const char *function, int error,
	const char *format, va_list arguments) {
	(void)file;
	(void)line;
	(void)function;
	(void)error;
	(void)format;
	(void)arguments;
}

static void *run(void *data) {
	struct audio *audio = data;
	/* ALSA would print its own complaint at every try. */
	snd_lib_error_set_local(ignore_message);
	while (!atomic_load(&audio->stopping)) {
		int error = pcm_open(&audio->pcm, audio->device);
		if (error == 0) {
			log_debug("\"%s\" gives %d channels of %s at %d Hz", audio->device, audio->pcm.channels,
				snd_pcm_format_name(audio->pcm.format), audio->pcm.rate);
			error =
				audio->sink.opened(audio->sink.data, audio->pcm.rate) ? capture(audio) : -ENOTSUP;
			pcm_close(&audio->pcm);
		}
		if (error < 0) {
			report(audio, error);
			sleep_until(audio, clock_now() + RETRY_INTERVAL);
		}
	}
	audio->sink.stopped(audio->sink.data);
	audio_unref(audio);
	return NULL;
}

struct audio *audio_start(const char *device, struct audio_sink sink) {
	size_t size = strlen(device) + 1;
	struct audio *audio = calloc(1, sizeof(*audio) + size);
	if (!audio) {
		log_errno("cannot capture sound");
		return NULL;
	}
	memcpy(audio->device, device, size);
	audio->sink = sink;
	atomic_init(&audio->stopping, false);
	atomic_init(&audio->owners, 2);
	if (!loop_start_thread(&audio->thread, run, audio)) {
		free(audio);
		return NULL;
	}
	return audio;
}

void audio_stop(struct audio *audio, bool wait) {
	atomic_store(&audio->stopping, true);
	struct timespec deadline;
	clock_gettime(CLOCK_REALTIME, &deadline);
	deadline.tv_sec += STOP_WAIT_SECONDS;
	if (!wait || pthread_timedjoin_np(audio->thread, NULL, &deadline) != 0) {
		pthread_detach(audio->thread);
	}
	audio_unref(audio);
}
