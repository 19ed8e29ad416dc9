/* The `visitors` group, for a show whose controllers the public can reach. */
#pragma once

#include "config/section.h"

extern const struct section visitors_section;

/* The field is the show. */
void visitors_setting_read(struct reader *reader, const config_setting_t *setting, void *field);
void visitors_setting_print(struct printer *printer, const void *field);
