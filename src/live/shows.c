/* Which show plays: each new reading of the playlist, its part for this hour, or a stand-in. */
#define LOG_MODULE "play"
#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "live/aligning.h"
#include "live/state.h"

/* Frees the old shows that no cue needs, and retires `show` unless that is NULL. */
static void retire(struct live *live, struct show *show) {
	for (int i = 0; i < RETIRED_MAX; i++) {
		struct show **slot = &live->retired[i];
		if (*slot && !sequencer_uses(player_sequencer(live->player), *slot)) {
			show_destroy(*slot);
			*slot = NULL;
		}
		if (!*slot) {
			*slot = show;
			show = NULL;
		}
	}
}

static void play_programme(struct live *live, bool revision) {
	live->programme = live->timetable.programme;
	if (!player_switch(live->player, live->programme, revision)) {
		live_end(live, LIVE_FAILED);
	}
}

static void adopt(struct live *live, struct show *show, const char *stand_in) {
	struct show *old = live->show;
	live->show = show;
	live->stand_in = stand_in;
	timetable_update(&live->timetable, show);
	play_programme(live, true);
	if (live->running) {
		EACH_PART(reload, live);
	}
	struct display_config display = screens_wanted(live);
	output_configure(live->output, &display);
	/* The frame under way names its preset, which is about to be freed. */
	live->governing.frame.preset = (struct governed){0};
	retire(live, old);
}

void shows_take(void *data, const struct reading *reading) {
	struct live *live = data;
	if (reading->guest[0]) {
		if (reading->show) {
			adopt(live, reading->show, reading->stand_in);
			sequencer_goto(player_sequencer(live->player), reading->guest);
		}
		commands_answer_reloads(live, reading);
		return;
	}
	memcpy(live->playlist_error, reading->report, sizeof(live->playlist_error));
	if (reading->show) {
		log_info("the playlist has been read again");
		adopt(live, reading->show, NULL);
	} else {
		log_error(
			"the show goes on as it was, because the playlist has a mistake:\n%s", reading->report);
	}
	commands_answer_reloads(live, reading);
}

bool shows_resort_to_built_in(struct live *live) {
	if (!live->config->playlist.unattended || live->show->file_count == 0) {
		return false;
	}
	struct show *show =
		show_load(&(struct show_request){.reporter = live->config->playlist.request.reporter});
	if (show) {
		snprintf(live->playlist_error, sizeof(live->playlist_error),
			"none of its presets runs on this GPU; see `journalctl -u throng`");
		adopt(live, show, "the built-in show");
	}
	return show != NULL;
}

/* Closing fades out first. Opening wakes the display first. */
void shows_follow_timetable(struct live *live) {
	timetable_update(&live->timetable, live->show);
	if (live->timetable.programme != live->programme) {
		play_programme(live, false);
	}
	player_set_lit(live->player, live->timetable.open || aligning_now(live));
	bool asleep = player_is_dark(live->player);
	if (asleep != live->asleep) {
		log_info("%s%s", asleep ? "closed; " : "open", asleep ? live->timetable.reopening : "");
		live->asleep = asleep;
		output_sleep(live->output, asleep);
	}
}

void shows_free_unused(struct live *live) {
	retire(live, NULL);
}

void shows_finish(struct live *live) {
	show_destroy(live->show);
	for (int i = 0; i < RETIRED_MAX; i++) {
		show_destroy(live->retired[i]);
	}
}
