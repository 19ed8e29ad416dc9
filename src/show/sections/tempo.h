/* The `tempo` group. */
#pragma once

#include "config/section.h"

extern const struct section tempo_section;

/* The field is the show. */
void tempo_setting_read(struct reader *reader, const config_setting_t *setting, void *field);
void tempo_setting_print(struct printer *printer, const void *field);
