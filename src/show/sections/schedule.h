/* The `schedule` list, whose programmes each play another playlist at certain times. */
#pragma once

#include "config/section.h"

extern const struct section programme_section;

/* The field is the show. Each programme's show gets only its own entries, order and sync. */
void schedule_setting_read(struct reader *reader, const config_setting_t *setting, void *field);
void schedule_setting_print(struct printer *printer, const void *field);
