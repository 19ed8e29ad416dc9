/* The `audio` group. */
#pragma once

#include "config/section.h"

extern const struct section audio_section;

/* The field is the show. */
void audio_setting_read(struct reader *reader, const config_setting_t *setting, void *field);
void audio_setting_print(struct printer *printer, const void *field);
