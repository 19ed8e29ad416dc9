/* The `version` setting, which playlists and stored files all have. */
#pragma once

#include "config/section.h"

/* The table of each file's top level includes this section. */
extern const struct section version_section;

/* Check this before the rest of a file, because a newer format would give misleading errors. */
bool version_is_known(struct reader *reader, const config_setting_t *root);
