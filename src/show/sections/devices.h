/* The `devices` group. The built-in profiles are files that each hold such a group. */
#pragma once

#include "config/section.h"

extern const struct section devices_section;

/* The field is the show. */
void devices_setting_read(struct reader *reader, const config_setting_t *setting, void *field);
void devices_setting_print(struct printer *printer, const void *field);
