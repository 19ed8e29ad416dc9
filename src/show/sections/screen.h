/* The settings of one screen. Written in `display` itself, they apply to every screen. */
#pragma once

#include "config/section.h"

/* The object of each is a struct screen_config. */
extern const struct section output_section; /* connector, mode, rotation and levels */
extern const struct section seam_section; /* gap and overlap */
extern const struct section screen_section; /* those two, and the projection */

/* A callback for a row that includes seam_section. */
void seam_read(struct reader *reader, const config_setting_t *setting, void *field);
