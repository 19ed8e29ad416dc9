/* The `modulators` list, and the built-in reaction to sound that may follow it. */
#pragma once

#include "config/section.h"

extern const struct section modulator_section;

/* The field is the show, whose `tempo` and `audio` have been read. */
void modulators_setting_read(struct reader *reader, const config_setting_t *setting, void *field);
void modulators_setting_print(struct printer *printer, const void *field);
