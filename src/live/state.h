/* Private to live/: all that the loop holds. */
#pragma once

#include <math.h>

#include "base/clock.h"
#include "base/maths.h"
#include "input/socket/server.h"
#include "live/darkness.h"
#include "live/file_writer.h"
#include "live/governing.h"
#include "live/live.h"
#include "live/part.h"
#include "live/recovery.h"
#include "live/service.h"
#include "live/snapshot.h"
#include "live/timetable.h"
#include "live/trial.h"
#include "output/output.h"
#include "player/player.h"

/* Replaced shows that a cue may still need: one for each deck, and those being replaced. */
#define RETIRED_MAX 5
#define RELOAD_TICKETS_MAX SERVER_CLIENTS_MAX

struct frame_counts {
	uint64_t shown, late;
	double rate; /* over about the last second */
	int64_t window_start;
	uint64_t shown_before_window;
};

struct live {
	const struct live_config *config;
	sd_event *loop;
	sd_event_source *signals[3], *tick;
	struct output *output;
	struct player *player;
	struct reloader *reloader;
	struct server *server;
	struct file_writer *file_writer;
	struct service service;
	struct snapshots snapshots;
	struct timetable timetable;
	struct governing governing;
	struct darkness darkness;
	struct trial trial;
	struct recovery recovery;

	bool running; /* every part has started */
	struct aligning *aligning;
	struct controllers *controllers;
	struct hearing *hearing;
	struct hud *hud;
	struct remote *remote;
	struct shaders *shaders;
	char news[256]; /* for the overlay: see live_tell */
	int64_t news_time;

	struct show *show;
	const struct show *programme; /* the part of it that the player has */
	struct show *substitute; /* the built-in presets, if none of the programme's can be played */
	struct show *retired[RETIRED_MAX];
	bool saved_since_reading; /* so the show may have an older version of a saved preset */
	const char *stand_in; /* what plays in place of the playlist, or NULL */
	char playlist_error[READING_REPORT_MAX]; /* "" if the last reading was good */
	json_t *refused_files; /* that such a reading named; else NULL */
	struct {
		uint64_t ticket, ask;
	} reloads[RELOAD_TICKETS_MAX]; /* clients that await a reading; free if the ticket is 0 */

	struct screen_config screens[SCREENS_MAX]; /* the show's, with a mode from the command line */
	bool attached;
	bool precompiled; /* the shaders of this show, on this GPU */
	bool awaited; /* the display has been missed, so its picture must come quickly */
	bool closed; /* by the opening hours, when they were last looked at */
	bool asleep; /* as last asked of the output */
	enum output_pause pause;
	char pause_cause[256];
	int64_t idle_since; /* how far a paused playlist has been moved on */
	int64_t started, played; /* ns */
	struct frame_counts frames;
};

/* live.c */
/* Ends the loop, once the present turn is over. */
void live_end(struct live *live, enum live_end how);
/* A line for whoever is performing, such as "Saved web.cfg". It may hold any bytes. */
void live_tell(struct live *live, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* shows.c */
/* The reloader's listener; `data` is the struct live. */
void shows_take(void *data, const struct reading *reading);
/* For when no preset of the playlist runs on this GPU. Restarting would end the same way. */
bool shows_resort_to_built_in(struct live *live);
void shows_follow_timetable(struct live *live);
void shows_free_unused(struct live *live);
/* After the player has gone. */
void shows_finish(struct live *live);

/* frames.c */
void frames_start(struct live *live);
/* The player's progress listener; `data` is the struct live. */
void frames_note_progress(void *data, const struct preset *preset);
/* Moves a paused show on, and tells systemd that it is alive. */
void frames_tick(struct live *live, int64_t now);

/* screens.c */
/* The show's display with the command line's choices. It lasts until the next call. */
struct display_config screens_wanted(struct live *live);
/* Each tells the player of the output's screens, and logs why and returns false if it fails. */
bool screens_attach(struct live *live);
bool screens_follow(struct live *live);
json_t *screens_describe(const struct live *live);
/* Why a screen is dark while another plays, or NULL. */
const char *screens_problem(const struct live *live);

/* In Hz, as `ctl status` gives it. */
static inline double refresh_rate(int64_t period) {
	return round_to(1 / ns_to_seconds(period), 2);
}

/* status.c */
/* One line on what is going on. */
void live_describe(struct live *live, char text[SERVICE_STATUS_MAX]);
/* Adds a sentence to such a line, as far as there is room. */
void status_append(char text[SERVICE_STATUS_MAX], const char *format, ...)
	__attribute__((format(printf, 2, 3)));
json_t *live_status(struct live *live);

/* commands.c */
/* The socket's handler; `data` is the struct live. */
void commands_handle(void *data, uint64_t ticket, const struct request *request);
void commands_answer_reloads(struct live *live, const struct reading *reading);
