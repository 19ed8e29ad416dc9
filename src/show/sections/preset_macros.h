/* A preset's `macros` group, which changes what the macros do to that preset. */
#pragma once

#include "config/section.h"

extern const struct section preset_macros_section;

/* The field is a struct preset. */
void preset_macros_read(struct reader *reader, const config_setting_t *setting, void *field);
void preset_macros_print(struct printer *printer, const void *field);
