/*
 * Records the presets and display modes that have hung the player in earlier runs, so that this run
 * can reduce or skip them. A hang may be the driver's fault and not the preset's, so every response
 * is mild at first, and expires. This file reads no clock and no file. Times are seconds since
 * 1970.
 */
#pragma once

#include "config/limits.h"
#include "show/show.h"

#define HANGS_MAX 32
/* The share of its agents and pixels that a reduced preset keeps. */
#define HANG_REDUCED_SHARE 0.25

/* What the player was doing when it hung. */
struct hang {
	char preset[LIMIT_NAME + 1];
	uint64_t fingerprint; /* of that preset's values */
	int pixels; /* of the largest screen's mode */
	bool in_first_frames; /* drawing had only just begun in that mode */
};

enum hang_response {
	HANG_RESPONSE_NONE,
	HANG_RESPONSE_REDUCE,
	HANG_RESPONSE_SKIP,
};

/* Start from all zeros. */
struct hangs {
	struct hung_preset {
		char name[LIMIT_NAME + 1]; /* empty if the record is free */
		uint64_t fingerprint; /* a preset that has been edited since gets a fresh start */
		int count;
		int64_t time; /* of the last hang */
		enum hang_response response;
	} presets[HANGS_MAX];
	struct {
		int pixels_max; /* 0 unless a larger mode has hung the player */
		uint64_t fingerprint; /* of the modes that were asked for */
		int64_t time;
	} mode;
};

/* A hash that changes with any of the preset's values. */
uint64_t preset_fingerprint(const struct preset *preset);

/* Blames either the preset or the mode. `display` is what was asked for. */
void hangs_add(struct hangs *hangs, const struct hang *hang, const struct display_config *display,
	int64_t now);
/* Sets each response for this time. Returns whether any has changed. */
bool hangs_update(struct hangs *hangs, int64_t now);

/* `hangs` may be NULL. */
enum hang_response hangs_response(const struct hangs *hangs, const struct preset *preset);
/* The most pixels that a mode of this display may have, or 0 for any number. */
int hangs_pixels_max(const struct hangs *hangs, const struct display_config *display);
