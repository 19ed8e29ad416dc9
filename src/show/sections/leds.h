/* A profile's `lamps` list, which says how the device's LEDs show the state of their controls. */
#pragma once

#include "config/section.h"

extern const struct section led_section;

/* The field is a struct device_profile. */
void leds_read(struct reader *reader, const config_setting_t *setting, void *field);
void leds_print(struct printer *printer, const void *field);
