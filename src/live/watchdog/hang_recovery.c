/* Loads and updates the record of hangs, and tells the hang watch what is running. */
#define LOG_MODULE "play"
#include "live/watchdog/hang_recovery.h"

#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "live/watchdog/hang_watch.h"
#include "player/hangs_file.h"

#define NOTE_FILE "hang.txt"
/* This is less than the time after which an output gives up on a frame, and exits. */
#define FRAME_TIMEOUT (4 * NS_PER_SECOND)
#define PREPARING_TIMEOUT (20 * NS_PER_SECOND)
/* A hang within this many frames of a new display mode may be the mode's fault. */
#define FIRST_FRAMES 120

bool hang_report_next(
	const struct hangs *hangs, const struct show *show, size_t *index, struct hang_report *report) {
	while (*index < show->all_preset_count) {
		const struct preset *preset = show->all_presets[(*index)++];
		*report = (struct hang_report){preset->name, hangs_response(hangs, preset), ""};
		if (report->measure != HANG_RESPONSE_NONE) {
			snprintf(report->message, sizeof(report->message),
				"Preset %s hung the player, so it is %s", preset->name,
				report->measure == HANG_RESPONSE_SKIP ? "skipped" : "reduced");
			return true;
		}
	}
	int pixels_max = hangs_pixels_max(hangs, &show->display);
	if (*index == SIZE_MAX || pixels_max == 0) {
		return false;
	}
	*index = SIZE_MAX;
	*report = (struct hang_report){.measure = HANG_RESPONSE_REDUCE};
	snprintf(report->message, sizeof(report->message),
		"A larger display mode hung the player, so it is reduced to at most %.1f megapixels",
		pixels_max / 1e6);
	return true;
}

void hang_recovery_load(struct hang_recovery *recovery, const struct show *show) {
	struct hangs *hangs = &recovery->hangs;
	char record[PATH_MAX], note[PATH_MAX];
	if (!state_path(HANGS_FILE, record) || !state_path(NOTE_FILE, note)) {
		return;
	}
	hangs_load(hangs, record);
	hangs_update(hangs, time(NULL));
	struct hang hang;
	if (hang_note_read(note, &hang)) {
		log_warning("the last run hung while it was busy with preset %s", hang.preset);
		hangs_add(hangs, &hang, &show->display, time(NULL));
		if (!hangs_save(hangs, record)) {
			log_errno("cannot write %s", record);
		}
	}
	unlink(note);
	struct hang_report report;
	for (size_t index = 0; hang_report_next(hangs, show, &index, &report);) {
		log_warning("%s", report.message);
	}
}

bool hang_recovery_start(
	struct hang_recovery *recovery, sd_event *loop, const struct output_info *output) {
	char note[PATH_MAX];
	if (!state_path(NOTE_FILE, note)) {
		return true;
	}
	recovery->output = output;
	recovery->watch = hang_watch_create(loop, note);
	return recovery->watch != NULL;
}

void hang_recovery_stop(struct hang_recovery *recovery, bool failed) {
	hang_watch_destroy(recovery->watch, failed);
	recovery->watch = NULL;
}

static int largest_mode(const struct output_info *info) {
	int pixels = info->width * info->height;
	for (int i = 0; i < info->screen_count; i++) {
		int own = info->screens[i].size.width * info->screens[i].size.height;
		pixels = own > pixels ? own : pixels;
	}
	return pixels;
}

void hang_recovery_note(
	struct hang_recovery *recovery, const struct preset *preset, enum gpu_activity activity) {
	if (!recovery->watch) {
		return;
	}
	if (!preset) {
		hang_watch_report(recovery->watch, NULL, FRAME_TIMEOUT);
		return;
	}
	int pixels = largest_mode(recovery->output);
	if (pixels != recovery->pixels) {
		recovery->pixels = pixels;
		recovery->frames = 0;
	}
	struct hang suspect = {
		.fingerprint = preset_fingerprint(preset),
		.pixels = pixels,
		.in_first_frames = activity == GPU_DRAWING && recovery->frames < FIRST_FRAMES,
	};
	snprintf(suspect.preset, sizeof(suspect.preset), "%s", preset->name);
	hang_watch_report(
		recovery->watch, &suspect, activity == GPU_PREPARING ? PREPARING_TIMEOUT : FRAME_TIMEOUT);
}

bool hang_recovery_tick(struct hang_recovery *recovery, const struct preset *preset) {
	recovery->frames += preset && recovery->frames < FIRST_FRAMES;
	hang_recovery_note(recovery, preset, GPU_DRAWING);
	return recovery->watch && hangs_update(&recovery->hangs, time(NULL));
}
