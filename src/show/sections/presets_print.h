/*
 * Prints the `presets` group. Each preset is printed in full, unless the printer is `brief`. Then
 * it names the most similar earlier preset as its `from`, and states only what differs.
 */
#pragma once

#include "config/printer.h"

/* The field is the show. */
void presets_setting_print(struct printer *printer, const void *field);
