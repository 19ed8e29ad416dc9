/* The `playback` group, and the timing that it shares with the entries of a playlist. */
#pragma once

#include "config/section.h"
#include "show/load_state.h"

extern const struct section playback_section;
/* The object is a struct timing. */
extern const struct section timing_section;

/* A callback for a row that includes timing_section. */
void timing_read(struct reader *reader, const config_setting_t *setting, void *field);

/* Changes `timing`, and the order and sync of `show`, by what the group says. It may be NULL. */
void playback_read(
	struct reader *reader, const config_setting_t *group, struct show *show, struct timing *timing);
/* `outer` is the show whose schedule holds `show`, or NULL. */
void playback_print(struct printer *printer, const struct show *show, const struct show *outer);

/* For the top-level group. The field is the show. */
void playback_setting_read(struct reader *reader, const config_setting_t *setting, void *field);
void playback_setting_print(struct printer *printer, const void *field);
