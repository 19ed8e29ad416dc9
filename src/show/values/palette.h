/* Reads and prints a palette: a name, a list of colours, or colours with commas between them. */
#pragma once

#include "config/printer.h"
#include "show/library.h"

/* These two leave `palette` as it was if they report a mistake. */
void palette_read(struct reader *reader, const struct library *library,
	const config_setting_t *setting, struct palette *palette);
void palette_look_up(struct reader *reader, const struct library *library, const char *name,
	struct location location, struct palette *palette);

/* Reads every palette that the library defines, so that mistakes in unused ones are found too. */
void palettes_read_all(struct reader *reader, const struct library *library);

void palette_print(struct printer *printer, struct palette palette);
