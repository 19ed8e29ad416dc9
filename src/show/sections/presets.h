/* The `presets` and `palettes` groups, and the inheritance of one preset from another. */
#pragma once

#include "config/reader.h"
#include "show/library.h"

/* These add to the playlist's own library, and read every definition, whether or not it is used. */
void palettes_setting_read(struct reader *reader, const config_setting_t *setting, void *field);
void presets_setting_read(struct reader *reader, const config_setting_t *setting, void *field);

/* Reads the preset if this is its first use. Returns NULL after reporting why there is none. */
struct preset *presets_look_up(struct reader *reader, const struct library *library,
	const char *name, struct location location);
