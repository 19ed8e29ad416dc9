/* The `display` group: the card, and one screen or a list of them. */
#pragma once

#include "config/section.h"

extern const struct section display_section;

/* The field is a struct display_config. */
void display_setting_read(struct reader *reader, const config_setting_t *setting, void *field);
void display_setting_print(struct printer *printer, const void *field);
