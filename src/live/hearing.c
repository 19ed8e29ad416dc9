/* Sound is analysed on the capturing thread, and reaches the modulators through a ring. */
#define LOG_MODULE "audio"
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/log.h"
#include "base/maths.h"
#include "input/audio/audio.h"
#include "live/state.h"
#include "show/signals.h"

/* A power of two. While it is full, as when a frame takes seconds, new sounds are dropped. */
#define RING_SIZE 128U

/* It belongs to the thread, which frees it when it has been stopped. */
struct hearing {
	struct audio *audio;
	struct analyser *analyser;
	struct sound ring[RING_SIZE];
	atomic_uint written, read;
	char device[];
};

static bool begin(void *data, int rate) {
	struct hearing *hearing = data;
	analyser_destroy(hearing->analyser);
	bool fits = rate >= SOUND_RATE_MIN && rate <= SOUND_RATE_MAX;
	hearing->analyser = fits ? analyser_create(rate) : NULL;
	return hearing->analyser != NULL;
}

static void take(void *data, const float *samples, int frames, int channels) {
	struct hearing *hearing = data;
	struct sound sound;
	for (int i = 0; i < frames; i++, samples += channels) {
		if (!analyser_take(hearing->analyser, samples, channels, &sound)) {
			continue;
		}
		unsigned written = atomic_load(&hearing->written);
		if (written - atomic_load(&hearing->read) < RING_SIZE) {
			hearing->ring[written % RING_SIZE] = sound;
			atomic_store(&hearing->written, written + 1);
		}
	}
}

static void end(void *data) {
	struct hearing *hearing = data;
	analyser_destroy(hearing->analyser);
	free(hearing);
}

/* All that has been captured is due. */
static bool next(void *data, int64_t time, struct sound *sound) {
	(void)time;
	struct hearing *hearing = data;
	unsigned read = atomic_load(&hearing->read);
	if (read == atomic_load(&hearing->written)) {
		return false;
	}
	*sound = hearing->ring[read % RING_SIZE];
	atomic_store(&hearing->read, read + 1);
	return true;
}

static struct modulation *modulation_of(struct live *live) {
	return control_modulation(player_control(live->player));
}

static void stop(struct live *live, bool linger) {
	if (live->hearing) {
		modulation_set_audio_feed(modulation_of(live), (struct audio_feed){0});
		audio_stop(live->hearing->audio, linger);
		live->hearing = NULL;
	}
}

static void listen_to(struct live *live, const char *device) {
	size_t size = strlen(device) + 1;
	struct hearing *hearing = calloc(1, sizeof(*hearing) + size);
	if (!hearing) {
		log_errno("cannot capture sound");
		return;
	}
	memcpy(hearing->device, device, size);
	hearing->audio = audio_start(device, (struct audio_sink){begin, take, end, hearing});
	if (!hearing->audio) {
		free(hearing);
		return;
	}
	live->hearing = hearing;
	modulation_set_audio_feed(modulation_of(live), (struct audio_feed){next, hearing});
}

static void reload(struct live *live) {
	const char *device = live->show->signals->device;
	if (device && live->hearing && strcmp(device, live->hearing->device) == 0) {
		return;
	}
	stop(live, false);
	if (device) {
		listen_to(live, device);
	}
}

static bool start(struct live *live) {
	reload(live);
	return true;
}

static void finish(struct live *live) {
	stop(live, true);
}

static json_t *describe_audio(const char *device, struct heard heard) {
	return json_pack("{so sb sf sf sf sf sI}", "device", text_to_json(device), "present",
		heard.present, "level", round_to(heard.loudness[LOUDNESS_LEVEL], 3), "bass",
		round_to(heard.loudness[LOUDNESS_BASS], 3), "mid",
		round_to(heard.loudness[LOUDNESS_MID], 3), "treble",
		round_to(heard.loudness[LOUDNESS_TREBLE], 3), "onsets", (json_int_t)heard.onsets);
}

static void add_status(struct live *live, json_t *status) {
	struct beat beat = modulation_beat(modulation_of(live));
	json_object_set_new(status, "tempo",
		json_pack("{sf si ss}", "bpm", round_to(beat.bpm, 3), "beat", beat.beat + 1, "source",
			beat.source));
	const char *device = live->show->signals->device;
	json_object_set_new(status, "audio",
		device ? describe_audio(device, modulation_heard(modulation_of(live))) : json_null());
}

const struct part hearing_part = {
	.start = start, .finish = finish, .reload = reload, .status = add_status};
