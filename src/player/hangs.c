/* Blames each hang on a preset or a display mode, and decides how long that is held against it. */
#include "player/hangs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

#define DAY INT64_C(86400)
#define WEEK (7 * DAY)
/* After this long without another hang, a preset's count starts again. */
#define RECORD_LIFETIME (30 * DAY)
#define HANGS_BEFORE_SKIPPING 3
#define PIXELS_1080P (1920 * 1080)
#define PIXELS_720P (1280 * 720)

static uint64_t mix_in(uint64_t fingerprint, double value) {
	uint64_t bits;
	memcpy(&bits, &value, sizeof(bits));
	return random_bits(fingerprint, bits);
}

uint64_t preset_fingerprint(const struct preset *preset) {
	uint64_t fingerprint = (uint64_t)preset->system->param_count;
	for (int layer = 0; layer < preset_layer_count(preset); layer++) {
		const struct preset *own = preset_layer(preset, layer).preset;
		for (int i = 0; i < own->system->param_count; i++) {
			fingerprint = mix_in(fingerprint, own->values[i]);
		}
	}
	return fingerprint;
}

/* A hash that changes with any mode that is asked for. */
static uint64_t display_fingerprint(const struct display_config *display) {
	uint64_t fingerprint = 0;
	for (int i = 0; i < display_screen_count(display); i++) {
		struct screen_config screen = display_screen(display, i);
		fingerprint =
			mix_in(mix_in(mix_in(fingerprint, screen.width), screen.height), screen.refresh);
	}
	return fingerprint;
}

/* Returns the record of that name, or else a free one, or else the oldest. */
static struct hung_preset *record_for(struct hangs *hangs, const char *name) {
	struct hung_preset *oldest = hangs->presets;
	for (struct hung_preset *record = hangs->presets; record < hangs->presets + HANGS_MAX;
		 record++) {
		if (strcmp(record->name, name) == 0) {
			return record;
		}
		oldest = record->time < oldest->time ? record : oldest;
	}
	return oldest;
}

/*
 * A mode that the GPU cannot fill hangs it at once, and whatever the size of the preset. One of
 * those signs is enough to give up a mode above 1080p; 1080p itself takes both.
 */
static bool mode_is_to_blame(const struct hang *hang, bool preset_was_reduced) {
	if (hang->pixels > PIXELS_1080P) {
		return hang->in_first_frames || preset_was_reduced;
	}
	return hang->pixels > PIXELS_720P && hang->in_first_frames && preset_was_reduced;
}

void hangs_add(struct hangs *hangs, const struct hang *hang, const struct display_config *display,
	int64_t now) {
	hangs_update(hangs, now);
	struct hung_preset *record = record_for(hangs, hang->preset);
	bool known =
		strcmp(record->name, hang->preset) == 0 && record->fingerprint == hang->fingerprint;
	/* The display may have no smaller mode. */
	int limit = hangs_pixels_max(hangs, display);
	bool can_shrink = limit == 0 || hang->pixels <= limit;
	if (can_shrink && mode_is_to_blame(hang, known && record->response != HANG_RESPONSE_NONE)) {
		hangs->mode.pixels_max = hang->pixels > PIXELS_1080P ? PIXELS_1080P : PIXELS_720P;
		hangs->mode.fingerprint = display_fingerprint(display);
		hangs->mode.time = now;
	} else {
		*record = (struct hung_preset){
			.fingerprint = hang->fingerprint, .count = known ? record->count + 1 : 1, .time = now};
		snprintf(record->name, sizeof(record->name), "%s", hang->preset);
	}
	hangs_update(hangs, now);
}

static enum hang_response response_after(int count, int64_t age) {
	if (count >= HANGS_BEFORE_SKIPPING && age < DAY) {
		return HANG_RESPONSE_SKIP;
	}
	return count > 0 && age < (count == 1 ? DAY : WEEK) ? HANG_RESPONSE_REDUCE : HANG_RESPONSE_NONE;
}

/* A clock that has been set far back ends a response too, or it could last for years. */
bool hangs_update(struct hangs *hangs, int64_t now) {
	bool changed = false;
	for (struct hung_preset *record = hangs->presets; record < hangs->presets + HANGS_MAX;
		 record++) {
		int64_t age = llabs(now - record->time);
		enum hang_response response = response_after(record->count, age);
		changed |= response != record->response;
		record->response = response;
		if (age >= RECORD_LIFETIME) {
			*record = (struct hung_preset){0};
		}
	}
	if (hangs->mode.pixels_max && llabs(now - hangs->mode.time) >= WEEK) {
		hangs->mode.pixels_max = 0;
		changed = true;
	}
	return changed;
}

enum hang_response hangs_response(const struct hangs *hangs, const struct preset *preset) {
	for (int i = 0; hangs && i < HANGS_MAX; i++) {
		const struct hung_preset *record = &hangs->presets[i];
		if (record->response != HANG_RESPONSE_NONE && strcmp(record->name, preset->name) == 0 &&
			record->fingerprint == preset_fingerprint(preset)) {
			return record->response;
		}
	}
	return HANG_RESPONSE_NONE;
}

int hangs_pixels_max(const struct hangs *hangs, const struct display_config *display) {
	return hangs->mode.fingerprint == display_fingerprint(display) ? hangs->mode.pixels_max : 0;
}
