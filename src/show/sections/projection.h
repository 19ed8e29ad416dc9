/* The settings that fit a screen's picture to its wall: mirror, keystone, mask and levels. */
#pragma once

#include "config/section.h"

/* The object is a struct projection. */
extern const struct section projection_section;
extern const struct section keystone_section;

/*
 * Callbacks for a row that includes projection_section. The field is a pointer to a struct
 * projection, or NULL for a plain picture. If the group changes it, it gets a changed copy.
 */
void projection_read(struct reader *reader, const config_setting_t *setting, void *field);
void projection_print(struct printer *printer, const void *field);

/* The field is a struct keystone. A corner that the group leaves out is the screen's own. */
void keystone_read(struct reader *reader, const config_setting_t *setting, void *field);
