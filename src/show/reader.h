/* Private to show/: the state of one load, and the readers of each part of a playlist. */
#pragma once

#include "config/document.h"
#include "config/names.h"
#include "show/load.h"

struct definition;
struct cached_image;

/* The presets and palettes of one origin: built in, or the playlist's own. */
struct library {
	const struct library *outer; /* where names that are not here are looked up */
	struct definition *presets;
	size_t preset_count;
	struct definition *palettes;
	size_t palette_count;
	struct names preset_names, palette_names;
};

enum definition_state {
	DEFINITION_UNREAD,
	DEFINITION_READING,
	DEFINITION_READ,
};

/* A named preset or palette. It is read when first needed, so order in the file does not matter. */
struct definition {
	const config_setting_t *setting;
	const struct library *library;
	enum definition_state state;
	struct definition *heir; /* while it is being read: the preset that waits for it */
	struct preset *preset; /* NULL if it has no system */
	struct palette palette;
};

/* A saved preset's file. Its library has no `outer` until it has been read. */
struct saved {
	const char *name, *path;
	struct library library;
	struct saved *next;
};

struct timing {
	double duration, fade; /* s */
	double transition;
};

struct reader {
	struct show *show;
	struct arena *scratch; /* freed when the load ends */
	struct report report;
	struct document *documents;
	struct script *script; /* if the request is to keep one */
	struct library built_in;
	struct library own;
	struct saved *saved, **saved_end;
	struct names saved_names;
	struct timing timing; /* of the outer `playback` */
	size_t entry_count; /* in all playlists, those that were refused included */
	size_t period_count;
	struct cached_image *images;
	size_t image_count;
	bool image_timed_out;
};

#define setting_error(reader, setting, ...) \
	report_error(&(reader)->report, setting_location(setting), __VA_ARGS__)
#define setting_warning(reader, setting, ...) \
	report_warning(&(reader)->report, setting_location(setting), __VA_ARGS__)

/* reader.c. `show` takes what is read, and may be NULL if nothing is to be kept. */
void reader_init(struct reader *reader, struct show *show);
/* Of its report, only the counts remain. */
void reader_finish(struct reader *reader);
/* The tree of a file that is compiled in, or NULL. */
const config_setting_t *read_embedded(struct reader *reader, const char *path);
/* False if the rest of the file is not to be read. */
bool read_version(struct reader *reader, const config_setting_t *root);
/* For a file that Throng keeps itself, which need not be there. False if it has an error. */
bool read_state_file(const char *path, struct reporter reporter,
	void (*read)(struct reader *reader, const config_setting_t *root, void *data), void *data);

/* Each of the rest reports what is wrong, and then leaves its result as it was. */

/* library.c */
void read_built_in_library(struct reader *reader);
void library_add(struct reader *reader, struct library *library, const config_setting_t *root);
/* Reads every definition, so that mistakes are found in those that are not played too. */
void library_check(struct reader *reader, const struct library *library);
/* `asker` is the preset whose `from` this is, which cannot mean itself; else NULL. */
struct preset *library_preset(struct reader *reader, const struct library *library,
	const char *name, struct location location, const struct definition *asker);
bool library_palette(struct reader *reader, const struct library *library, const char *name,
	struct location location, struct palette *palette);

/* preset.c */
struct preset *read_preset(struct reader *reader, const struct definition *definition);
/* Sets one parameter of any kind, and ends its drift. */
void read_param(struct reader *reader, const struct library *library,
	const config_setting_t *setting, struct preset *preset, int index);

/* macro_map.c */
void read_macro_map(struct reader *reader, const config_setting_t *group, struct preset *preset);

/* palette.c */
bool read_stops(struct reader *reader, const config_setting_t *setting, struct palette *palette);
void read_palette(struct reader *reader, const struct library *library,
	const config_setting_t *setting, struct palette *palette);

/* image.c, shapes.c */
void read_image(struct reader *reader, const config_setting_t *setting, struct preset *preset);
/* Its pixels say how much is hidden. `setting` may be NULL. */
void read_mask_image(
	struct reader *reader, const config_setting_t *setting, struct image *image, const char **path);
void read_shapes(struct reader *reader, const config_setting_t *setting, struct assets *assets);

/* saved.c */
void saved_list(struct reader *reader);
/* NULL unless a preset has been saved under that name. */
const struct library *saved_library(struct reader *reader, const char *name);

/* entries.c */
/* Makes a preset playable that the playlist may not have. */
bool add_guest(struct reader *reader, const char *name, struct location location);
/* Once every entry and guest is known. */
void list_presets(struct reader *reader);
/* `timing`, as `group` changes it. These two fill in `show`, which may be one of the schedule. */
struct timing read_playback(
	struct reader *reader, const config_setting_t *group, struct timing timing, struct show *show);
void read_playlist(
	struct reader *reader, const config_setting_t *list, struct timing timing, struct show *show);

/* schedule.c */
void read_schedule(struct reader *reader, const config_setting_t *list, struct timing timing);
/* Gives each show of the schedule the rest of the outer one, once that is complete. */
void finish_schedule(const struct show *show);

/* target_reader.c. An action, or something that moves. A preset that it names becomes a guest. */
bool read_target(struct reader *reader, const config_setting_t *setting, struct target_ref *target);
/* The second half of a message about an unknown name. `others` are valid too. */
const char *target_advice(struct reader *reader, const char *typed);
const char *target_param_advice(struct reader *reader, const struct system *system,
	const char *typed, const char *const *others);

/* These fill in the show. `setting` may be NULL. */
void read_display(struct reader *reader, const config_setting_t *setting);
void read_overlay(struct reader *reader, const config_setting_t *setting);
void read_osc(struct reader *reader, const config_setting_t *setting);
void read_hours(struct reader *reader, const config_setting_t *setting);
/* These read several keys of the root. */
void read_controls(struct reader *reader, const config_setting_t *root);
void read_signals(struct reader *reader, const config_setting_t *root);
void read_masters(struct reader *reader, const config_setting_t *root);
/* Where the show keeps a macro or a master that can be written; else NULL. */
double *written_fader(struct show *show, const struct target_ref *target);
void read_entries(
	struct reader *reader, const config_setting_t *root, const struct show_request *request);
/* Applies one KEY=VALUE to the played presets. */
void read_override(struct reader *reader, const char *text);
