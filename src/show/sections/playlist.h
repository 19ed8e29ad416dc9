/* A `playlist` list, and the presets that can be played on demand in addition to it. */
#pragma once

#include "config/section.h"
#include "show/load_state.h"

#define PLAYLIST_EXAMPLE "playlist = ( \"mycelium\" );"

extern const struct section entry_section;

/* Adds the entries of `list`, which may be NULL, to `show`. `timing` gives their defaults. */
void playlist_read(
	struct reader *reader, const config_setting_t *list, struct timing timing, struct show *show);

/* Callbacks for a `playlist` row, whose field is the show. Reading uses the top-level timing. */
void playlist_setting_read(struct reader *reader, const config_setting_t *setting, void *field);
void playlist_setting_print(struct printer *printer, const void *field);

/* Each of the rest adds to the show being loaded, with the top-level timing. */
void playlist_add_entry(struct reader *reader, const struct library *library, const char *name,
	struct location location);
/* Returns false after reporting that there is no such preset. */
bool playlist_add_on_demand(struct reader *reader, const char *name, struct location location);
/* Reads a target as target_read does. If the target names a preset, that is added on demand. */
bool playlist_read_target(
	struct reader *reader, const config_setting_t *setting, struct target_ref *target);
