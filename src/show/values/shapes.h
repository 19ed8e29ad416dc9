/* Reads and prints a list of circles and boxes. */
#pragma once

#include "config/printer.h"
#include "config/reader.h"
#include "param/assets.h"

void shapes_read(struct reader *reader, const config_setting_t *setting, struct assets *assets);
void shapes_print(struct printer *printer, const struct assets *assets);
