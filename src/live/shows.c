/* Which show plays: each new reading of the playlist, its part for this hour, or a stand-in. */
#define LOG_MODULE "play"
#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "live/aligning.h"
#include "live/state.h"
#include "show/load.h"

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
	/* The frame under way names its preset, which may be about to be freed. */
	live->governing.frame.preset = (struct governed){0};
	retire(live, live->substitute);
	live->substitute = NULL;
}

static void adopt(struct live *live, struct show *show, const char *stand_in) {
	struct show *old = live->show;
	live->show = show;
	live->stand_in = stand_in;
	live->saved_since_reading = false;
	live->precompiled = false;
	timetable_update(&live->timetable, show);
	play_programme(live, true);
	if (live->running) {
		EACH_PART(reload, live);
	}
	struct display_config display = screens_wanted(live);
	output_configure(live->output, &display);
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
	json_decref(live->refused_files);
	live->refused_files = reading->files;
	memcpy(live->playlist_error, reading->report, sizeof(live->playlist_error));
	if (reading->show) {
		log_info("the playlist has been read again");
		adopt(live, reading->show, NULL);
		live->trial =
			(struct trial){.version = reading->version, .replaces_copy = reading->replaces_copy};
	} else {
		log_error(
			"the show goes on as it was, because the playlist has a mistake:\n%s", reading->report);
	}
	commands_answer_reloads(live, reading);
}

/* Only the presets are replaced. The hours, the display and the controls stay the playlist's. */
bool shows_resort_to_built_in(struct live *live) {
	if (!live->config->playlist.unattended || live->show->file_count == 0 || live->substitute) {
		return false;
	}
	struct show *show =
		show_load(&(struct show_request){.reporter = live->config->playlist.request.reporter});
	if (!show) {
		return false;
	}
	const struct show *own = live->show;
	show->display = own->display;
	show->signals = own->signals;
	show->idle = own->idle;
	memcpy(show->macros, own->macros, sizeof(show->macros));
	memcpy(show->masters, own->masters, sizeof(show->masters));
	live->substitute = show;
	log_error("no preset of the playlist runs on this GPU, so the built-in ones are played");
	return player_switch(live->player, show, true);
}

/* Closing fades out first. Opening wakes the display first, and ends a blackout. */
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
	if (live->timetable.open && live->closed) {
		struct target_ref blackout = target_of_action(ACTION_BLACKOUT);
		control_switch(player_control(live->player), &blackout, false);
	}
	live->closed = !live->timetable.open;
}

void shows_free_unused(struct live *live) {
	retire(live, NULL);
}

void shows_finish(struct live *live) {
	show_destroy(live->show);
	show_destroy(live->substitute);
	json_decref(live->refused_files);
	for (int i = 0; i < RETIRED_MAX; i++) {
		show_destroy(live->retired[i]);
	}
}
