/* Parts of device names, as bindings, profiles and `visitors` give them. */
#pragma once

#include "config/section.h"

/* The field is a string, which is left as it was if the setting is absent. */
void device_name_read(struct reader *reader, const config_setting_t *setting, void *field);

/* One name or a list. The field is a struct device_names, and is likewise left. */
void device_names_read(struct reader *reader, const config_setting_t *setting, void *field);
void device_names_print(struct printer *printer, const void *field);
