/* The `overlay` setting: a group, or a switch that stands for its `show`. */
#pragma once

#include "config/section.h"

extern const struct section overlay_section;

/* The field is a pointer to a struct overlay_config. */
void overlay_setting_read(struct reader *reader, const config_setting_t *setting, void *field);
void overlay_setting_print(struct printer *printer, const void *field);
