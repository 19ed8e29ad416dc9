/* The settings of one device profile, which says what a controller does when it is plugged in. */
#pragma once

#include "config/section.h"
#include "show/devices.h"

extern const struct section device_profile_section;

/* `parent` is the built-in profile that the group's `from` names, or NULL. */
struct device_profile device_profile_read(
	struct reader *reader, const config_setting_t *group, const struct device_profile *parent);
void device_profile_print(struct printer *printer, const struct device_profile *profile);
