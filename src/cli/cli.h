/* The commands, and the command line as they see it: parsed, checked, and with its defaults. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "cli/frame_rate.h"
#include "gpu/quality.h"
#include "show/load.h"
#include "show/show.h"

enum exit_status {
	STATUS_DONE = 0,
	STATUS_FAILED = 1, /* at run time */
	STATUS_USAGE = 2, /* a bad command line or playlist */
};

enum command {
	COMMAND_PLAY,
	COMMAND_RENDER,
	COMMAND_CHECK,
	COMMAND_LIST,
	COMMAND_BENCH,
	COMMAND_CTL,
	COMMAND_DOCTOR,
	COMMAND_MONITOR,
	COMMAND_INIT,
	COMMAND_SHEET,
	COMMAND_PREVIEW,
	COMMAND_ALIGN,
	COMMAND_COUNT,
};

#define SYSTEM_PLAYLIST "/etc/throng/playlist.cfg"
#define SETTINGS_MAX 256
#define WORDS_MAX 3
#define SWEEPS_MAX 2

/* For `seconds`: play until told to stop. */
#define SECONDS_ENDLESS INT64_MAX
/* For `start`: as long as suits each preset. */
#define START_USUAL (-1)

/* Strings point into argv. */
struct options {
	enum command command;
	char **arguments; /* argv, from the word after the program's name */
	const char *operand; /* the playlist's path, or what `list` is to list; NULL if not given */
	bool verbose; /* the log level is already set to match */
	bool json;

	const char *preset; /* NULL unless given */
	const char *settings[SETTINGS_MAX]; /* each KEY=VALUE of --set */
	size_t setting_count;
	int width, height; /* --size. If not given: 0 for play and render, else 1920x1080 */
	int screen; /* from 1; 0 unless given */
	uint64_t seed; /* if not given: random for play, else fixed */
	bool seed_is_random;
	const struct quality *quality;

	const char *output; /* play: "kms" (the default) or "offscreen". render: the file */
	struct display_config display; /* --card, --connector, --mode */
	int64_t seconds; /* ns. If not given: SECONDS_ENDLESS for play, 10 s for render */
	int64_t start; /* ns simulated before the first frame is written or measured */
	struct frame_rate rate;
	const char *shader_dir; /* NULL unless given; main has already read it */
	const char *audio; /* render: NULL unless given */
	const char *dump; /* NULL unless given */
	const char *socket; /* NULL unless given */
	const char *words[WORDS_MAX]; /* ctl: the verb and its operands */
	size_t word_count; /* may be more than were kept */
	int64_t timeout; /* ctl: ns to wait for the player */
	bool loop; /* bench */
	int frames; /* bench: how many to measure; 0 unless given */

	/* For sheet. Each is 0 or NULL unless given, as are `width` and `height`. */
	const char *presets[SETTINGS_MAX]; /* each --preset, which may be a list */
	const char *sweeps[SWEEPS_MAX];
	size_t preset_count, sweep_count;
	const struct system *system;
	int tile, columns;
};

/*
 * The show that the options ask for, with --preset and --set applied. With no playlist named, list
 * and bench get one entry for each preset, and the rest get the built-in show. Prints every error
 * and warning. After NULL, exit with STATUS_USAGE. Free it with show_destroy.
 */
struct show *options_load_show(const struct options *options);
/* Only what the command line itself says, with a reporter that prints. */
struct show_request options_show_request(const struct options *options);

/* Each returns an enum exit_status. main flushes and checks standard output afterwards. */
int command_play(const struct options *options);
int command_render(const struct options *options);
int command_check(const struct options *options);
int command_list(const struct options *options);
int command_bench(const struct options *options);
int command_ctl(const struct options *options);
int command_monitor(const struct options *options);
int command_doctor(const struct options *options);
int command_init(const struct options *options);
int command_align(const struct options *options);
int command_sheet(const struct options *options);
int command_preview(const struct options *options);

/* As command_play, but in a window unless `windows` is NULL. */
struct window_system;
int play_show(const struct options *options, const struct window_system *windows);
