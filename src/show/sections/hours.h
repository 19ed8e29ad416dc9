/* The `hours` setting: a group of opening hours, or one text that holds for every day. */
#pragma once

#include "config/section.h"

extern const struct section hours_section;

/* The field is a pointer to a struct hours, which stays NULL if the setting is absent. */
void hours_setting_read(struct reader *reader, const config_setting_t *setting, void *field);
void hours_setting_print(struct printer *printer, const void *field);
