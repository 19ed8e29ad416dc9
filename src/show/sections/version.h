/* The `version` setting, which playlists and stored files all have. */
#pragma once

#include "config/section.h"

/* Include this in the table of a file's top level. */
extern const struct section version_section;

/* Check this before the rest of a file, because a newer format would give misleading errors. */
bool version_is_known(struct reader *reader, const config_setting_t *root);
