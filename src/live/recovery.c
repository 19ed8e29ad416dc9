#define LOG_MODULE "play"
#include "live/recovery.h"

#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "base/json.h"
#include "base/log.h"
#include "live/state.h"
#include "player/hangs_file.h"

#define NOTE_FILE "hang.txt"
/* Less than the time after which an output gives up on a frame, and exits. */
#define FRAME_PATIENCE (4 * NS_PER_SECOND)
#define PREPARING_PATIENCE (20 * NS_PER_SECOND)
#define FIRST_FRAMES 120
#define MESSAGE_MAX 192

/* What one measure is about, and what it does. */
struct finding {
	const char *preset; /* NULL for the mode */
	enum hang_measure measure;
	char message[MESSAGE_MAX];
};

/* Finds the next measure that bears on the show. Start `*index` from 0. */
static bool next_finding(const struct live *live, size_t *index, struct finding *finding) {
	const struct hangs *hangs = &live->recovery.hangs;
	const struct show *show = live->show;
	while (*index < show->all_preset_count) {
		const struct preset *preset = show->all_presets[(*index)++];
		*finding = (struct finding){preset->name, hangs_measure(hangs, preset), ""};
		if (finding->measure != MEASURE_NONE) {
			snprintf(finding->message, MESSAGE_MAX, "Preset %s hung the player, so it is %s",
				preset->name, finding->measure == MEASURE_SKIPPED ? "skipped" : "reduced");
			return true;
		}
	}
	int pixels_max = hangs_pixels_max(hangs, &show->display);
	if (*index == SIZE_MAX || pixels_max == 0) {
		return false;
	}
	*index = SIZE_MAX;
	*finding = (struct finding){.measure = MEASURE_REDUCED};
	snprintf(finding->message, MESSAGE_MAX,
		"A larger display mode hung the player, so it is reduced to at most %.1f megapixels",
		pixels_max / 1e6);
	return true;
}

void recovery_load(struct live *live) {
	struct hangs *hangs = &live->recovery.hangs;
	char record[PATH_MAX], note[PATH_MAX];
	if (!live->config->playlist.unattended || !state_path(HANGS_FILE, record) ||
		!state_path(NOTE_FILE, note)) {
		return;
	}
	hangs_load(hangs, record);
	hangs_update(hangs, time(NULL));
	struct hang hang;
	if (hang_note_read(note, &hang)) {
		log_warning("the last run hung while it was busy with preset %s", hang.preset);
		hangs_add(hangs, &hang, &live->show->display, time(NULL));
		if (!hangs_save(hangs, record)) {
			log_errno("cannot write %s", record);
		}
	}
	unlink(note);
	struct finding finding;
	for (size_t index = 0; next_finding(live, &index, &finding);) {
		log_warning("%s", finding.message);
	}
}

bool recovery_start(struct live *live) {
	char note[PATH_MAX];
	if (!live->config->playlist.unattended || !state_path(NOTE_FILE, note)) {
		return true;
	}
	live->recovery.watch = hang_watch_create(live->loop, note);
	return live->recovery.watch != NULL;
}

void recovery_finish(struct live *live, bool failed) {
	hang_watch_destroy(live->recovery.watch, failed);
	live->recovery.watch = NULL;
}

static int largest_mode(const struct output_info *info) {
	int pixels = info->width * info->height;
	for (int i = 0; i < info->screen_count; i++) {
		int own = info->screens[i].size.width * info->screens[i].size.height;
		pixels = own > pixels ? own : pixels;
	}
	return pixels;
}

static void report(struct live *live, const struct preset *preset, bool drawing) {
	struct recovery *recovery = &live->recovery;
	if (!recovery->watch) {
		return;
	}
	int pixels = largest_mode(output_info(live->output));
	if (pixels != recovery->pixels) {
		recovery->pixels = pixels;
		recovery->frames = 0;
	}
	struct hang suspect = {
		.fingerprint = preset_fingerprint(preset),
		.pixels = pixels,
		.in_first_frames = drawing && recovery->frames < FIRST_FRAMES,
	};
	snprintf(suspect.preset, sizeof(suspect.preset), "%s", preset->name);
	hang_watch_report(
		recovery->watch, &suspect, recovery->preparing ? PREPARING_PATIENCE : FRAME_PATIENCE);
}

void recovery_note_work(struct live *live, const struct preset *preset) {
	report(live, preset, false);
}

void recovery_note_frames(struct live *live) {
	if (live->pause == OUTPUT_PLAYING) {
		report(live, player_newest_preset(live->player), true);
	} else if (live->recovery.watch) {
		hang_watch_report(live->recovery.watch, NULL, FRAME_PATIENCE);
	}
}

static void shown(struct live *live, int64_t now) {
	(void)now;
	struct recovery *recovery = &live->recovery;
	recovery->frames += live->pause == OUTPUT_PLAYING && recovery->frames < FIRST_FRAMES;
	recovery_note_frames(live);
	/* A new reading takes up whatever is allowed again: a skipped preset, or a larger mode. */
	if (recovery->watch && hangs_update(&recovery->hangs, time(NULL))) {
		reloader_ask(live->reloader, NULL);
	}
}

void recovery_describe(const struct live *live, char text[SERVICE_STATUS_MAX]) {
	struct finding finding;
	for (size_t index = 0; next_finding(live, &index, &finding);) {
		status_append(text, "%s", finding.message);
	}
}

static void status(struct live *live, json_t *object) {
	json_t *list = json_array();
	struct finding finding;
	for (size_t index = 0; next_finding(live, &index, &finding);) {
		json_array_append_new(list,
			json_pack("{so ss so}", "preset", text_to_json(finding.preset), "measure",
				finding.measure == MEASURE_SKIPPED ? "skipped" : "reduced", "message",
				text_to_json(finding.message)));
	}
	json_object_set_new(object, "hangs", list);
}

const struct part recovery_part = {.shown = shown, .status = status};
